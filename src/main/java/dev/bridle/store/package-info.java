/** The port to whatever outlasts a process, and is shared between processes. */
@Internal
@NullMarked
package dev.bridle.store;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
