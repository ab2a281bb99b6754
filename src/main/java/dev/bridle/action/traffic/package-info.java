/** Reading and exporting what a workspace has captured. */
@NullMarked
package dev.bridle.action.traffic;

import org.jspecify.annotations.NullMarked;
