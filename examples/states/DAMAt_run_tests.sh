#!/bin/bash
build/camera
