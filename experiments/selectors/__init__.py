"""Every read that more than one view needs."""
