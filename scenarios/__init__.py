"""The scenarios that come with Maproom, and the loader and checker for anyone's."""
