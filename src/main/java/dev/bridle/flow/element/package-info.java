/**
 * Finds a recorded element again in a page that may have changed, and never takes a doubtful one.
 */
@Internal
@NullMarked
package dev.bridle.flow.element;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
