/** The list of all actions. */
@Internal
@NullMarked
package dev.bridle.catalogue;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
