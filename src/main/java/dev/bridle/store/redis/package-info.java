/** The store that servers on several machines share. */
@NullMarked
package dev.bridle.store.redis;

import org.jspecify.annotations.NullMarked;
