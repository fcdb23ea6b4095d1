"""What every host shares: the contract, long work, blocks, and keeping the scene."""
