"""What is done to a series before a model sees it: outliers, transform, differencing."""
