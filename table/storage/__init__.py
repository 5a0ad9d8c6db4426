"""The data folder: the journal, photos, backups and recovery."""
