"""Points: handing them out, keeping their ledger and spending them."""
