"""Importing a character from the publisher's web Folio. `convert.import_folio` is the way in."""
