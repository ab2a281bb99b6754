/** Bridle's own tools: the catalogue, one to one. */
@NullMarked
package dev.bridle.toolset.bridle;

import org.jspecify.annotations.NullMarked;
