//! A D&D 5e table for the GM's laptop and the players' phones.
