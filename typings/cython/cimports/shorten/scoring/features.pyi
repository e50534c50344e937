from shorten.scoring.features import Features as Features
