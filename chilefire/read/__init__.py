"""Files in, tidy figures out.

`load` passes files through `sheets`, `layout`, `parts` and `joining`, which consult `knowledge`. Beside it stand the
other readers (`bundled`, `drivers`, `table`), what they return, and the parsers of single cells that all of them share.
"""
