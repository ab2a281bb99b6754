/** The embedded store. */
@Internal
@NullMarked
package dev.bridle.store.sqlite;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
