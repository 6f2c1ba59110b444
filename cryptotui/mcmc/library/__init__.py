"""What `cryptotui.mcmc` exports: chains over plain strings and dicts, with every step recorded."""
