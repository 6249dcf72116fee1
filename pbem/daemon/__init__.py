"""The network and the clock: IMAP, SMTP, timers and the embedded servers."""
