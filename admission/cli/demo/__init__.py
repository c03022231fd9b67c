"""The demo, as its audience sees it. The script is in admission.sandbox.demo."""
