"""The phrases that carry each cue, in English and Simplified Chinese.

Phrases are separated by white space, and `_` joins the words of an English one. Contractions are
spelled out (`do_not`), and a verb is listed once, in its base form. The longest phrase wins.
"""
