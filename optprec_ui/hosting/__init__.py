"""What the course site and the notebook share: an explorer that answers messages."""
