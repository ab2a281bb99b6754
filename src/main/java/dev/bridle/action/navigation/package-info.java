/** Going places: pages, tabs and dialogs. */
@Internal
@NullMarked
package dev.bridle.action.navigation;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
