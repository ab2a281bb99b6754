/** The store that servers on several machines share. */
@Internal
@NullMarked
package dev.bridle.store.redis;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
