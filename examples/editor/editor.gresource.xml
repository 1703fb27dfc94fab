<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/example/clexec/Editor">
    <file>develop.cl</file>
    <file>develop.json</file>
    <file>window.ui</file>
  </gresource>
</gresources>
