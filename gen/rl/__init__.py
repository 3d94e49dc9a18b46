"""The subject: finite MDPs, worlds, policies and one module per family of algorithms."""
