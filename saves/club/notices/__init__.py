"""What a club keeps for its notices: the owner's services, who has asked to be told, and what is still to be sent."""
