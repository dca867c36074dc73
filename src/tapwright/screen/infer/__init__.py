"""Works out what a device has not declared: what is on top, what is a control, its name, its card and its row.

A stock dump needs all of this, and text that was read from pixels is made into a tree first. A browser, the driver and
the companion declare more, and what they declare is used as it is.
"""
