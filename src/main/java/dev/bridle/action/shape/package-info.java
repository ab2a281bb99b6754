/** Arguments and results as records, from which schemas and binding are derived. */
@Internal
@NullMarked
package dev.bridle.action.shape;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
