"""Tells people of new incidents, once each, after a build has been published."""

from tapecheck.alerts.dispatch import send_alerts

__all__ = ["send_alerts"]
