/** What a caller may ask for. */
@Internal
@NullMarked
package dev.bridle.policy;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
