"""Classes, lessons and live play: the Django app. Everything in it is internal."""
