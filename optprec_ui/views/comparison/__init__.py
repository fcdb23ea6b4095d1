"""The Compare page and `optprec compare`: what shows a comparison, and the recorded one."""
