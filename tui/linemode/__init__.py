"""Line mode: the game as sentences and typed words, for screen readers and slow links."""
