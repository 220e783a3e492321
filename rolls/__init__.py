"""Every die rolled in a campaign."""
