"""How a display reaches its page. The launcher reads this too, so it imports nothing."""

# The site build sets this variable to ask for the packed states.
PUBLISHING = "METRICS_COURSE_PUBLISHING"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
