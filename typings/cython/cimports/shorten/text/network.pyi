from shorten.text.network import KeyTable as KeyTable
