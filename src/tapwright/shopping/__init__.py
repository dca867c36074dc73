"""Fills a cart, from a list or a sentence.

It is a plug-in that ships with Tapwright: its skills are loaded by name, and only `api` and the front ends import it.
"""
