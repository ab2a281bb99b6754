/** Turns what a workspace did into a flow. */
@Internal
@NullMarked
package dev.bridle.flow.history;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
