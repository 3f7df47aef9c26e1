"""A problem set or a round as one HTML file, which needs no server: homework, or a pupil's site."""
