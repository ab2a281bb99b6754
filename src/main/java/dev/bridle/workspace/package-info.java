/** Named callers, and the life of their browsers. */
@Internal
@NullMarked
package dev.bridle.workspace;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
