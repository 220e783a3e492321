"""The generator's levels, as ordinary adventures."""
