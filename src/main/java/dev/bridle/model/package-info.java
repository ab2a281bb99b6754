/** Has a language model turn text into data that fits a schema. */
@NullMarked
package dev.bridle.model;

import org.jspecify.annotations.NullMarked;
