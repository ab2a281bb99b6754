/** Values that a page may be given and a caller may never see. */
@Internal
@NullMarked
package dev.bridle.secret;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
