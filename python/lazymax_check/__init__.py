"""The part of `lazymax check` that runs inside Python, beside the user's file.

The `lazymax` binary carries these modules, makes the test trees and judges the answers. This
package finds a way to give a tree to the user's search, and reports what the search made of it.
`server` has the protocol, and `planner` has the order in which the ways are tried.
"""
