"""What happens at the table. A function that takes a `CampaignChange` is a step, and checks no rights."""
