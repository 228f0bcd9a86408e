"""The web page and the site, from the files of viewer/."""
