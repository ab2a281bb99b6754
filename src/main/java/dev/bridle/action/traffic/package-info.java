/** Reading and exporting what a workspace has captured. */
@Internal
@NullMarked
package dev.bridle.action.traffic;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
