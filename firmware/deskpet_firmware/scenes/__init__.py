"""What can have the pads and the screen. All but `home` are imported only while in use."""
