"""Capacity planning: read the demand, replay it through the autoscaler, price the replay, search for the cheapest."""
