/** Waiting for what an action started, and telling what came of it. */
@Internal
@NullMarked
package dev.bridle.page.settle;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
