/** Bridle's own tools: the catalogue, one to one. */
@Internal
@NullMarked
package dev.bridle.toolset.bridle;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
