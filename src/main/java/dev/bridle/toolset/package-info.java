/** What several toolsets share. Each has a package of its own below this one. */
@Internal
@NullMarked
package dev.bridle.toolset;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
