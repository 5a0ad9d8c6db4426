"""Printed markers: finding them, following them, and the trays that they mark out."""
