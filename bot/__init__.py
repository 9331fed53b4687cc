"""What every game needs in Discord, knowing none of them."""
