from shorten.text.roles import Role as Role
