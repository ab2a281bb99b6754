/** Going places: pages, tabs and dialogs. */
@NullMarked
package dev.bridle.action.navigation;

import org.jspecify.annotations.NullMarked;
