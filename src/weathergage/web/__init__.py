"""The server: routes, storage and pages."""
