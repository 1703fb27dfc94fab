<abi-corpus version='2.1' soname='libclexec-1.0.so.0'>
<elf-variable-symbols>
<elf-symbol name='to_ClxAccess' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxActivity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxAddressing' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxArray' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxBuffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxBufferClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxBuildOptions' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxBuildOptionsClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxCallBuffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxCallStageFunc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxContext' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxContextClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxDevice' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxDeviceClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxDeviceKind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEnqueueClFunc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxError' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEvent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventKind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventList' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventListClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventPool' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventPoolClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventPoolStatistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxEventStatus' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxExecutionEngine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxExecutionEngineClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxExecutionResult' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxExplanation' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxFilter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxFusion' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxImage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxImageClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxImageFlags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxKernel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxKernelClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxLaunch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxLaunchClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxLocalMemory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxMemory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxMemoryClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxMemoryPool' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxMemoryPoolClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxMemoryPoolStatistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxOptimization' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxParameter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxParameterKind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipeline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipelineBuilder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipelineBuilderClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipelineClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipelineResult' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPipelineStatistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPort' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPortKind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPreview' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxPreviewClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxProfiler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxProfilerClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxProgram' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxProgramCacheStatistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxProgramClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxQueuePoolStatistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxRecording' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxReduction' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxSampler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxSamplerClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxStageKind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxStageRecord' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxStream' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxStreamClass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxStreamItem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxTiming' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_ClxVector' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_access_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_activity_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_addressing_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_element_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_strided_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_strides' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_new_pinned' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_new_pinned_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_new_pinned_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_new_strided' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_array_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_cast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_new_from_array' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_new_from_array_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_new_from_array_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_new_from_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_buffer_view' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_add_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_add_include_dir' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_define' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_get_debug_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_get_fast_math' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_get_optimization' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_get_warnings_as_errors' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_set_debug_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_set_fast_math' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_set_optimization' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_build_options_set_warnings_as_errors' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_bytes_new_from_address' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_check_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_enqueue_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_cl_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_cl_queue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_event_pool' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_memory_pool' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_profiler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_program_cache_statistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_queue_pool_statistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_mark_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_new_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_new_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_new_from_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_synchronize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_synchronize_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_synchronize_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_context_wait_for_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_find' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_cl_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_compute_units' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_default' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_driver_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_global_memory_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_local_memory_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_max_allocation_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_max_local_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_max_work_group_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_platform_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_vendor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_get_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_has_extension' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_has_images' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_has_unified_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_kind_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_device_split' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_error_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_error_quark' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_complete' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_dup_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_fail' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_cl_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_duration_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_end_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_queued_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_start_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_submitted_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_kind_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_add' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_get' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_get_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_reset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_wait_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_list_wait_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_new_from_cl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_acquire' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_acquire_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_acquire_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_get_statistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_active' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_created' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_driver_events' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_hit_rate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_hits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_misses' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_pooled' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_profiling_queries' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_recycled' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_pool_statistics_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_status_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_wait_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_event_wait_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_enqueue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_enqueue_launch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute_launch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute_launch_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_execute_launch_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_get_checked' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_get_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_set_checked' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_tune' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_tune_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_engine_tune_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_get_duration_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_get_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_get_global_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_get_local_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_execution_result_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_launches' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_peak_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_strips' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_get_warnings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_list_fusions' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_list_region_notes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_list_stages' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_to_dot' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_explanation_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_filter_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_get_consumer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_get_producer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_get_reason' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_get_saved_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_is_merged' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_fusion_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_get_major_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_get_micro_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_get_minor_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_image_flags_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_image_get_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_image_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_image_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_inputs_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_kernel_get_max_work_group_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_kernel_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_kernel_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_kernel_is_elementwise' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_kernel_list_parameters' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_get_kernel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_argument' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_arguments' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_collector' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_global_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_local_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_offset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_launch_set_wait_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_local_memory_get_declaration' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_local_memory_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_local_memory_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_local_memory_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_local_memory_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_copy_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_fill' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_fill_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_cl_mem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_cl_owner' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_element_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_size_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_offer_cl_owner' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_get_limit_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_get_statistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_set_limit_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_active_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_allocations' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_peak_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_pooled_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_reuses' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_statistics_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_pool_trim' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_into' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_into_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_into_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_region_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_read_region_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write_region_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_memory_write_region_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_optimization_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_get_access' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_get_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_get_type_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_kind_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_parameter_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_dependency' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_fill' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_map' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_pipeline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_reduce' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_add_stage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_begin_loop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_build' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_build_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_build_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_end_loop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_access' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_argument' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_axis' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_default' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_local_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_loop_check_first' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_loop_index' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_loop_rotate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_loop_swap' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_builder_set_loop_while' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute_region_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_execute_region_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_explain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_explain_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_explain_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_engine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_fusion' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_profiling' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_statistics' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_list_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_list_outputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_new_from_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_new_from_file_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_new_from_file_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_array' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_array_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_array_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_duration_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_launches' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_output_names' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_peak_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_stage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_strips' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_list_fusions' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_list_stages' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_result_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_set_fusion' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_set_profiling' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_fusions_applied' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_fusions_found' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_plans' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_reused_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_runs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_runs_in_flight' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_stages_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_statistics_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_tune' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_tune_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_tune_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_pipeline_with_outputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_declaration' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_default' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_element_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_n_axes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_has_default' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_kind_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_port_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_bind_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_array' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_busy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_max_kept_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_origin' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_pipeline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_set_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_set_max_kept_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_preview_set_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_is_recording' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_start' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_stop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_stop_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_profiler_stop_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_disk_hits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_failed_writes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_memory_hits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_misses' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_rejected' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_get_writes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_cache_statistics_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_get_build_duration_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_get_build_log' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_get_kernel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_get_kernel_names' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_file_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_file_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_source_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_program_new_from_source_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_get_active' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_get_commands' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_get_created' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_get_reuses' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_queue_pool_statistics_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_get_n_dropped' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_list_timings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_to_trace_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_recording_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_reduction_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_sampler_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_sampler_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_sampler_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_kind_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_duration_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_loop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_n_merged' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_queue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_rounds' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_runs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_start_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_step' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stage_record_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stop_call_stages' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_add_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_add_context_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_add_context_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_close_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_close_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_end' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_get_capacity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_get_copies_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_get_latest_only' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_get_pipeline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_is_full' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_get_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_get_index' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_get_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_item_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_pull' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_pull_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_pull_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_push' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_push_async' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_push_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_set_capacity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_set_copies_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_stream_set_latest_only' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_activity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_max_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_median_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_min_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_p95_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_total_ns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_timing_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_vector_get_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_vector_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_vector_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_vector_to_string' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='to_clx_vector_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
</elf-variable-symbols>
<abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
<array-type-def dimensions='1' type-id='type-id-1' size-in-bits='128' id='type-id-2'>
<subrange length='2' type-id='type-id-3' id='type-id-4'/>
</array-type-def>
<type-decl name='char' size-in-bits='8' id='type-id-5'/>
<type-decl name='double' size-in-bits='64' id='type-id-6'/>
<enum-decl name='ClxAccess' naming-typedef-id='type-id-7' id='type-id-8'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_ACCESS_READ_WRITE' value='0'/>
<enumerator name='CLX_ACCESS_READ' value='1'/>
<enumerator name='CLX_ACCESS_WRITE' value='2'/>
</enum-decl>
<enum-decl name='ClxActivity' naming-typedef-id='type-id-10' id='type-id-11'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_ACTIVITY_KERNEL' value='0'/>
<enumerator name='CLX_ACTIVITY_TRANSFER' value='1'/>
<enumerator name='CLX_ACTIVITY_BUILD' value='2'/>
</enum-decl>
<enum-decl name='ClxAddressing' naming-typedef-id='type-id-12' id='type-id-13'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_ADDRESSING_CLAMP_TO_EDGE' value='0'/>
<enumerator name='CLX_ADDRESSING_CLAMP' value='1'/>
<enumerator name='CLX_ADDRESSING_REPEAT' value='2'/>
<enumerator name='CLX_ADDRESSING_MIRRORED_REPEAT' value='3'/>
<enumerator name='CLX_ADDRESSING_NONE' value='4'/>
</enum-decl>
<enum-decl name='ClxDeviceKind' naming-typedef-id='type-id-14' id='type-id-15'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_DEVICE_KIND_OTHER' value='0'/>
<enumerator name='CLX_DEVICE_KIND_CPU' value='1'/>
<enumerator name='CLX_DEVICE_KIND_GPU' value='2'/>
</enum-decl>
<enum-decl name='ClxError' naming-typedef-id='type-id-16' id='type-id-17'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_ERROR_FAILED' value='0'/>
<enumerator name='CLX_ERROR_NO_DEVICE' value='1'/>
<enumerator name='CLX_ERROR_CLOSED' value='2'/>
<enumerator name='CLX_ERROR_INVALID_ARGUMENT' value='3'/>
<enumerator name='CLX_ERROR_INVALID_WORK_SIZE' value='4'/>
<enumerator name='CLX_ERROR_OUT_OF_RANGE' value='5'/>
<enumerator name='CLX_ERROR_OUT_OF_MEMORY' value='6'/>
<enumerator name='CLX_ERROR_NOT_FOUND' value='7'/>
<enumerator name='CLX_ERROR_PARSE' value='8'/>
<enumerator name='CLX_ERROR_BUILD' value='9'/>
<enumerator name='CLX_ERROR_INVALID_PIPELINE' value='10'/>
<enumerator name='CLX_ERROR_CYCLE' value='11'/>
<enumerator name='CLX_ERROR_DEPENDENCY_FAILED' value='12'/>
<enumerator name='CLX_ERROR_NOT_AVAILABLE' value='13'/>
<enumerator name='CLX_ERROR_NOT_SUPPORTED' value='14'/>
<enumerator name='CLX_ERROR_LIMIT_EXCEEDED' value='15'/>
<enumerator name='CLX_ERROR_DRIVER' value='16'/>
</enum-decl>
<enum-decl name='ClxEventKind' naming-typedef-id='type-id-18' id='type-id-19'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_EVENT_KIND_PLAIN' value='0'/>
<enumerator name='CLX_EVENT_KIND_USER' value='1'/>
<enumerator name='CLX_EVENT_KIND_PROFILING' value='2'/>
</enum-decl>
<enum-decl name='ClxEventStatus' naming-typedef-id='type-id-20' id='type-id-21'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_EVENT_STATUS_PENDING' value='0'/>
<enumerator name='CLX_EVENT_STATUS_SUBMITTED' value='1'/>
<enumerator name='CLX_EVENT_STATUS_COMPLETE' value='2'/>
<enumerator name='CLX_EVENT_STATUS_FAILED' value='3'/>
<enumerator name='CLX_EVENT_STATUS_RELEASED' value='4'/>
</enum-decl>
<enum-decl name='ClxFilter' naming-typedef-id='type-id-22' id='type-id-23'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_FILTER_NEAREST' value='0'/>
<enumerator name='CLX_FILTER_LINEAR' value='1'/>
</enum-decl>
<enum-decl name='ClxImageFlags' naming-typedef-id='type-id-24' id='type-id-25'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_IMAGE_FLAGS_NONE' value='0'/>
<enumerator name='CLX_IMAGE_FLAGS_NORMALIZED' value='1'/>
</enum-decl>
<enum-decl name='ClxOptimization' naming-typedef-id='type-id-26' id='type-id-27'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_OPTIMIZATION_DEFAULT' value='0'/>
<enumerator name='CLX_OPTIMIZATION_NONE' value='1'/>
<enumerator name='CLX_OPTIMIZATION_AGGRESSIVE' value='2'/>
</enum-decl>
<enum-decl name='ClxParameterKind' naming-typedef-id='type-id-28' id='type-id-29'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_PARAMETER_KIND_UNSUPPORTED' value='0'/>
<enumerator name='CLX_PARAMETER_KIND_VALUE' value='1'/>
<enumerator name='CLX_PARAMETER_KIND_STRUCT' value='2'/>
<enumerator name='CLX_PARAMETER_KIND_BUFFER' value='3'/>
<enumerator name='CLX_PARAMETER_KIND_LOCAL' value='4'/>
<enumerator name='CLX_PARAMETER_KIND_IMAGE' value='5'/>
<enumerator name='CLX_PARAMETER_KIND_SAMPLER' value='6'/>
</enum-decl>
<enum-decl name='ClxPortKind' naming-typedef-id='type-id-30' id='type-id-31'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_PORT_KIND_BUFFER' value='0'/>
<enumerator name='CLX_PORT_KIND_IMAGE' value='1'/>
<enumerator name='CLX_PORT_KIND_SCALAR' value='2'/>
</enum-decl>
<enum-decl name='ClxReduction' naming-typedef-id='type-id-32' id='type-id-33'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_REDUCTION_SUM' value='0'/>
<enumerator name='CLX_REDUCTION_MIN' value='1'/>
<enumerator name='CLX_REDUCTION_MAX' value='2'/>
<enumerator name='CLX_REDUCTION_ARGMIN' value='3'/>
<enumerator name='CLX_REDUCTION_ARGMAX' value='4'/>
</enum-decl>
<enum-decl name='ClxStageKind' naming-typedef-id='type-id-34' id='type-id-35'>
<underlying-type type-id='type-id-9'/>
<enumerator name='CLX_STAGE_KIND_KERNEL' value='0'/>
<enumerator name='CLX_STAGE_KIND_FILL' value='1'/>
<enumerator name='CLX_STAGE_KIND_COPY' value='2'/>
<enumerator name='CLX_STAGE_KIND_MAP' value='3'/>
<enumerator name='CLX_STAGE_KIND_REDUCE' value='4'/>
<enumerator name='CLX_STAGE_KIND_LOOP' value='5'/>
<enumerator name='CLX_STAGE_KIND_CALL' value='6'/>
</enum-decl>
<enum-decl name='GParamFlags' naming-typedef-id='type-id-36' id='type-id-37'>
<underlying-type type-id='type-id-9'/>
<enumerator name='G_PARAM_READABLE' value='1'/>
<enumerator name='G_PARAM_WRITABLE' value='2'/>
<enumerator name='G_PARAM_READWRITE' value='3'/>
<enumerator name='G_PARAM_CONSTRUCT' value='4'/>
<enumerator name='G_PARAM_CONSTRUCT_ONLY' value='8'/>
<enumerator name='G_PARAM_LAX_VALIDATION' value='16'/>
<enumerator name='G_PARAM_STATIC_NAME' value='32'/>
<enumerator name='G_PARAM_PRIVATE' value='32'/>
<enumerator name='G_PARAM_STATIC_NICK' value='64'/>
<enumerator name='G_PARAM_STATIC_BLURB' value='128'/>
<enumerator name='G_PARAM_EXPLICIT_NOTIFY' value='1073741824'/>
<enumerator name='G_PARAM_DEPRECATED' value='-2147483648'/>
</enum-decl>
<type-decl name='float' size-in-bits='32' id='type-id-38'/>
<array-type-def dimensions='1' type-id='type-id-39' size-in-bits='192' id='type-id-40'>
<subrange length='3' type-id='type-id-3' id='type-id-41'/>
</array-type-def>
<type-decl name='int' size-in-bits='32' id='type-id-42'/>
<type-decl name='long int' size-in-bits='64' id='type-id-43'/>
<class-decl name='ClxBufferClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-44' visibility='default' id='type-id-45'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-46' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxBuildOptionsClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-47' visibility='default' id='type-id-48'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxCallBuffer' size-in-bits='256' is-struct='yes' naming-typedef-id='type-id-50' visibility='default' id='type-id-51'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='memory' type-id='type-id-52' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='element_type' type-id='type-id-53' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='shape' type-id='type-id-54' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='n_axes' type-id='type-id-55' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxContextClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-56' visibility='default' id='type-id-57'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxDeviceClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-58' visibility='default' id='type-id-59'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxEventClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-60' visibility='default' id='type-id-61'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxEventListClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-62' visibility='default' id='type-id-63'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxEventPoolClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-64' visibility='default' id='type-id-65'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxExecutionEngineClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-66' visibility='default' id='type-id-67'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxImageClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-68' visibility='default' id='type-id-69'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-46' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxKernelClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-70' visibility='default' id='type-id-71'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxLaunchClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-72' visibility='default' id='type-id-73'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxMemoryPoolClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-74' visibility='default' id='type-id-75'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxPipelineBuilderClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-76' visibility='default' id='type-id-77'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxPipelineClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-78' visibility='default' id='type-id-79'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxPreviewClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-80' visibility='default' id='type-id-81'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxProfilerClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-82' visibility='default' id='type-id-83'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxProgramClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-84' visibility='default' id='type-id-85'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxSamplerClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-86' visibility='default' id='type-id-87'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='ClxStreamClass' size-in-bits='1088' is-struct='yes' naming-typedef-id='type-id-88' visibility='default' id='type-id-89'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_ClxMemoryClass' size-in-bits='1088' is-struct='yes' visibility='default' id='type-id-90'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_class' type-id='type-id-49' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GCancellable' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-91'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='parent_instance' type-id='type-id-92' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='priv' type-id='type-id-93' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GError' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-94'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='domain' type-id='type-id-95' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='code' type-id='type-id-96' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='message' type-id='type-id-97' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GObject' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-98'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_type_instance' type-id='type-id-99' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='ref_count' type-id='type-id-100' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='qdata' type-id='type-id-101' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GObjectClass' size-in-bits='1088' is-struct='yes' visibility='default' id='type-id-102'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_type_class' type-id='type-id-103' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='construct_properties' type-id='type-id-104' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='constructor' type-id='type-id-105' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='set_property' type-id='type-id-106' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='get_property' type-id='type-id-107' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='dispose' type-id='type-id-108' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='finalize' type-id='type-id-108' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='dispatch_properties_changed' type-id='type-id-109' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='notify' type-id='type-id-110' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='constructed' type-id='type-id-108' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='flags' type-id='type-id-55' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='704'>
<var-decl name='n_construct_properties' type-id='type-id-55' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='768'>
<var-decl name='pspecs' type-id='type-id-39' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='832'>
<var-decl name='n_pspecs' type-id='type-id-55' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='896'>
<var-decl name='pdummy' type-id='type-id-40' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GObjectConstructParam' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-111'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='pspec' type-id='type-id-112' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='value' type-id='type-id-113' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GParamSpec' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-114'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_type_instance' type-id='type-id-99' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='name' type-id='type-id-115' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='flags' type-id='type-id-36' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='value_type' type-id='type-id-116' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='owner_type' type-id='type-id-116' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='_nick' type-id='type-id-97' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='_blurb' type-id='type-id-97' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='qdata' type-id='type-id-101' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='ref_count' type-id='type-id-100' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='544'>
<var-decl name='param_id' type-id='type-id-100' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GPtrArray' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-117'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='pdata' type-id='type-id-118' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='len' type-id='type-id-100' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GSList' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-119'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='data' type-id='type-id-39' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='next' type-id='type-id-104' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GTypeClass' size-in-bits='64' is-struct='yes' visibility='default' id='type-id-120'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_type' type-id='type-id-116' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GTypeInstance' size-in-bits='64' is-struct='yes' visibility='default' id='type-id-121'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_class' type-id='type-id-122' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='_GValue' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-123'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='g_type' type-id='type-id-116' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='data' type-id='type-id-2' visibility='default'/>
</data-member>
</class-decl>
<typedef-decl name='ClxAccess' type-id='type-id-8' id='type-id-7'/>
<typedef-decl name='ClxActivity' type-id='type-id-11' id='type-id-10'/>
<typedef-decl name='ClxAddressing' type-id='type-id-13' id='type-id-12'/>
<typedef-decl name='ClxArray' type-id='type-id-124' id='type-id-125'/>
<typedef-decl name='ClxBuffer' type-id='type-id-126' id='type-id-127'/>
<typedef-decl name='ClxBufferClass' type-id='type-id-45' id='type-id-44'/>
<typedef-decl name='ClxBuildOptions' type-id='type-id-128' id='type-id-129'/>
<typedef-decl name='ClxBuildOptionsClass' type-id='type-id-48' id='type-id-47'/>
<typedef-decl name='ClxCallBuffer' type-id='type-id-51' id='type-id-50'/>
<typedef-decl name='ClxCallStageFunc' type-id='type-id-130' id='type-id-131'/>
<typedef-decl name='ClxContext' type-id='type-id-132' id='type-id-133'/>
<typedef-decl name='ClxContextClass' type-id='type-id-57' id='type-id-56'/>
<typedef-decl name='ClxDevice' type-id='type-id-134' id='type-id-135'/>
<typedef-decl name='ClxDeviceClass' type-id='type-id-59' id='type-id-58'/>
<typedef-decl name='ClxDeviceKind' type-id='type-id-15' id='type-id-14'/>
<typedef-decl name='ClxEnqueueClFunc' type-id='type-id-136' id='type-id-137'/>
<typedef-decl name='ClxError' type-id='type-id-17' id='type-id-16'/>
<typedef-decl name='ClxEvent' type-id='type-id-138' id='type-id-139'/>
<typedef-decl name='ClxEventClass' type-id='type-id-61' id='type-id-60'/>
<typedef-decl name='ClxEventKind' type-id='type-id-19' id='type-id-18'/>
<typedef-decl name='ClxEventList' type-id='type-id-140' id='type-id-141'/>
<typedef-decl name='ClxEventListClass' type-id='type-id-63' id='type-id-62'/>
<typedef-decl name='ClxEventPool' type-id='type-id-142' id='type-id-143'/>
<typedef-decl name='ClxEventPoolClass' type-id='type-id-65' id='type-id-64'/>
<typedef-decl name='ClxEventPoolStatistics' type-id='type-id-144' id='type-id-145'/>
<typedef-decl name='ClxEventStatus' type-id='type-id-21' id='type-id-20'/>
<typedef-decl name='ClxExecutionEngine' type-id='type-id-146' id='type-id-147'/>
<typedef-decl name='ClxExecutionEngineClass' type-id='type-id-67' id='type-id-66'/>
<typedef-decl name='ClxExecutionResult' type-id='type-id-148' id='type-id-149'/>
<typedef-decl name='ClxExplanation' type-id='type-id-150' id='type-id-151'/>
<typedef-decl name='ClxFilter' type-id='type-id-23' id='type-id-22'/>
<typedef-decl name='ClxFusion' type-id='type-id-152' id='type-id-153'/>
<typedef-decl name='ClxImage' type-id='type-id-154' id='type-id-155'/>
<typedef-decl name='ClxImageClass' type-id='type-id-69' id='type-id-68'/>
<typedef-decl name='ClxImageFlags' type-id='type-id-25' id='type-id-24'/>
<typedef-decl name='ClxKernel' type-id='type-id-156' id='type-id-157'/>
<typedef-decl name='ClxKernelClass' type-id='type-id-71' id='type-id-70'/>
<typedef-decl name='ClxLaunch' type-id='type-id-158' id='type-id-159'/>
<typedef-decl name='ClxLaunchClass' type-id='type-id-73' id='type-id-72'/>
<typedef-decl name='ClxLocalMemory' type-id='type-id-160' id='type-id-161'/>
<typedef-decl name='ClxMemory' type-id='type-id-162' id='type-id-163'/>
<typedef-decl name='ClxMemoryClass' type-id='type-id-90' id='type-id-46'/>
<typedef-decl name='ClxMemoryPool' type-id='type-id-164' id='type-id-165'/>
<typedef-decl name='ClxMemoryPoolClass' type-id='type-id-75' id='type-id-74'/>
<typedef-decl name='ClxMemoryPoolStatistics' type-id='type-id-166' id='type-id-167'/>
<typedef-decl name='ClxOptimization' type-id='type-id-27' id='type-id-26'/>
<typedef-decl name='ClxParameter' type-id='type-id-168' id='type-id-169'/>
<typedef-decl name='ClxParameterKind' type-id='type-id-29' id='type-id-28'/>
<typedef-decl name='ClxPipeline' type-id='type-id-170' id='type-id-171'/>
<typedef-decl name='ClxPipelineBuilder' type-id='type-id-172' id='type-id-173'/>
<typedef-decl name='ClxPipelineBuilderClass' type-id='type-id-77' id='type-id-76'/>
<typedef-decl name='ClxPipelineClass' type-id='type-id-79' id='type-id-78'/>
<typedef-decl name='ClxPipelineResult' type-id='type-id-174' id='type-id-175'/>
<typedef-decl name='ClxPipelineStatistics' type-id='type-id-176' id='type-id-177'/>
<typedef-decl name='ClxPort' type-id='type-id-178' id='type-id-179'/>
<typedef-decl name='ClxPortKind' type-id='type-id-31' id='type-id-30'/>
<typedef-decl name='ClxPreview' type-id='type-id-180' id='type-id-181'/>
<typedef-decl name='ClxPreviewClass' type-id='type-id-81' id='type-id-80'/>
<typedef-decl name='ClxProfiler' type-id='type-id-182' id='type-id-183'/>
<typedef-decl name='ClxProfilerClass' type-id='type-id-83' id='type-id-82'/>
<typedef-decl name='ClxProgram' type-id='type-id-184' id='type-id-185'/>
<typedef-decl name='ClxProgramCacheStatistics' type-id='type-id-186' id='type-id-187'/>
<typedef-decl name='ClxProgramClass' type-id='type-id-85' id='type-id-84'/>
<typedef-decl name='ClxQueuePoolStatistics' type-id='type-id-188' id='type-id-189'/>
<typedef-decl name='ClxRecording' type-id='type-id-190' id='type-id-191'/>
<typedef-decl name='ClxReduction' type-id='type-id-33' id='type-id-32'/>
<typedef-decl name='ClxSampler' type-id='type-id-192' id='type-id-193'/>
<typedef-decl name='ClxSamplerClass' type-id='type-id-87' id='type-id-86'/>
<typedef-decl name='ClxStageKind' type-id='type-id-35' id='type-id-34'/>
<typedef-decl name='ClxStageRecord' type-id='type-id-194' id='type-id-195'/>
<typedef-decl name='ClxStream' type-id='type-id-196' id='type-id-197'/>
<typedef-decl name='ClxStreamClass' type-id='type-id-89' id='type-id-88'/>
<typedef-decl name='ClxStreamItem' type-id='type-id-198' id='type-id-199'/>
<typedef-decl name='ClxTiming' type-id='type-id-200' id='type-id-201'/>
<typedef-decl name='ClxVector' type-id='type-id-202' id='type-id-203'/>
<typedef-decl name='GAsyncReadyCallback' type-id='type-id-204' id='type-id-205'/>
<typedef-decl name='GAsyncResult' type-id='type-id-206' id='type-id-207'/>
<typedef-decl name='GBytes' type-id='type-id-208' id='type-id-209'/>
<typedef-decl name='GCancellable' type-id='type-id-91' id='type-id-210'/>
<typedef-decl name='GCancellablePrivate' type-id='type-id-211' id='type-id-212'/>
<typedef-decl name='GData' type-id='type-id-213' id='type-id-214'/>
<typedef-decl name='GDestroyNotify' type-id='type-id-215' id='type-id-216'/>
<typedef-decl name='GError' type-id='type-id-94' id='type-id-217'/>
<typedef-decl name='GFile' type-id='type-id-218' id='type-id-219'/>
<typedef-decl name='GHashTable' type-id='type-id-220' id='type-id-221'/>
<typedef-decl name='GObject' type-id='type-id-98' id='type-id-92'/>
<typedef-decl name='GObjectClass' type-id='type-id-102' id='type-id-49'/>
<typedef-decl name='GObjectConstructParam' type-id='type-id-111' id='type-id-222'/>
<typedef-decl name='GParamFlags' type-id='type-id-37' id='type-id-36'/>
<typedef-decl name='GParamSpec' type-id='type-id-114' id='type-id-223'/>
<typedef-decl name='GPtrArray' type-id='type-id-117' id='type-id-224'/>
<typedef-decl name='GQuark' type-id='type-id-225' id='type-id-95'/>
<typedef-decl name='GSList' type-id='type-id-119' id='type-id-226'/>
<typedef-decl name='GType' type-id='type-id-55' id='type-id-116'/>
<typedef-decl name='GTypeClass' type-id='type-id-120' id='type-id-103'/>
<typedef-decl name='GTypeInstance' type-id='type-id-121' id='type-id-99'/>
<typedef-decl name='GValue' type-id='type-id-123' id='type-id-227'/>
<typedef-decl name='cl_command_queue' type-id='type-id-228' id='type-id-229'/>
<typedef-decl name='cl_context' type-id='type-id-230' id='type-id-231'/>
<typedef-decl name='cl_device_id' type-id='type-id-232' id='type-id-233'/>
<typedef-decl name='cl_event' type-id='type-id-234' id='type-id-235'/>
<typedef-decl name='cl_mem' type-id='type-id-236' id='type-id-52'/>
<typedef-decl name='gboolean' type-id='type-id-96' id='type-id-237'/>
<typedef-decl name='gchar' type-id='type-id-5' id='type-id-238'/>
<typedef-decl name='gdouble' type-id='type-id-6' id='type-id-239'/>
<typedef-decl name='gfloat' type-id='type-id-38' id='type-id-240'/>
<typedef-decl name='gint' type-id='type-id-42' id='type-id-96'/>
<typedef-decl name='gint64' type-id='type-id-43' id='type-id-241'/>
<typedef-decl name='glong' type-id='type-id-43' id='type-id-242'/>
<typedef-decl name='gpointer' type-id='type-id-243' id='type-id-39'/>
<typedef-decl name='gsize' type-id='type-id-3' id='type-id-55'/>
<typedef-decl name='guint' type-id='type-id-244' id='type-id-100'/>
<typedef-decl name='guint32' type-id='type-id-244' id='type-id-225'/>
<typedef-decl name='guint64' type-id='type-id-3' id='type-id-245'/>
<typedef-decl name='guintptr' type-id='type-id-3' id='type-id-246'/>
<typedef-decl name='gulong' type-id='type-id-3' id='type-id-247'/>
<union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='type-id-1'>
<data-member access='public'>
<var-decl name='v_int' type-id='type-id-96' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_uint' type-id='type-id-100' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_long' type-id='type-id-242' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_ulong' type-id='type-id-247' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_int64' type-id='type-id-241' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_uint64' type-id='type-id-245' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_float' type-id='type-id-240' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_double' type-id='type-id-239' visibility='default'/>
</data-member>
<data-member access='public'>
<var-decl name='v_pointer' type-id='type-id-39' visibility='default'/>
</data-member>
</union-decl>
<type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-9'/>
<type-decl name='unsigned int' size-in-bits='32' id='type-id-244'/>
<type-decl name='unsigned long int' size-in-bits='64' id='type-id-3'/>
<pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-248'/>
<pointer-type-def type-id='type-id-10' size-in-bits='64' id='type-id-249'/>
<pointer-type-def type-id='type-id-12' size-in-bits='64' id='type-id-250'/>
<pointer-type-def type-id='type-id-125' size-in-bits='64' id='type-id-251'/>
<pointer-type-def type-id='type-id-252' size-in-bits='64' id='type-id-253'/>
<pointer-type-def type-id='type-id-254' size-in-bits='64' id='type-id-255'/>
<pointer-type-def type-id='type-id-256' size-in-bits='64' id='type-id-257'/>
<pointer-type-def type-id='type-id-258' size-in-bits='64' id='type-id-259'/>
<pointer-type-def type-id='type-id-260' size-in-bits='64' id='type-id-261'/>
<pointer-type-def type-id='type-id-262' size-in-bits='64' id='type-id-263'/>
<pointer-type-def type-id='type-id-264' size-in-bits='64' id='type-id-265'/>
<pointer-type-def type-id='type-id-266' size-in-bits='64' id='type-id-267'/>
<pointer-type-def type-id='type-id-268' size-in-bits='64' id='type-id-269'/>
<pointer-type-def type-id='type-id-270' size-in-bits='64' id='type-id-271'/>
<pointer-type-def type-id='type-id-272' size-in-bits='64' id='type-id-273'/>
<pointer-type-def type-id='type-id-127' size-in-bits='64' id='type-id-274'/>
<pointer-type-def type-id='type-id-275' size-in-bits='64' id='type-id-276'/>
<pointer-type-def type-id='type-id-277' size-in-bits='64' id='type-id-278'/>
<pointer-type-def type-id='type-id-279' size-in-bits='64' id='type-id-280'/>
<pointer-type-def type-id='type-id-281' size-in-bits='64' id='type-id-282'/>
<pointer-type-def type-id='type-id-283' size-in-bits='64' id='type-id-284'/>
<pointer-type-def type-id='type-id-285' size-in-bits='64' id='type-id-286'/>
<pointer-type-def type-id='type-id-44' size-in-bits='64' id='type-id-287'/>
<pointer-type-def type-id='type-id-129' size-in-bits='64' id='type-id-288'/>
<pointer-type-def type-id='type-id-289' size-in-bits='64' id='type-id-290'/>
<pointer-type-def type-id='type-id-47' size-in-bits='64' id='type-id-291'/>
<pointer-type-def type-id='type-id-50' size-in-bits='64' id='type-id-292'/>
<pointer-type-def type-id='type-id-131' size-in-bits='64' id='type-id-293'/>
<pointer-type-def type-id='type-id-133' size-in-bits='64' id='type-id-294'/>
<pointer-type-def type-id='type-id-295' size-in-bits='64' id='type-id-296'/>
<pointer-type-def type-id='type-id-297' size-in-bits='64' id='type-id-298'/>
<pointer-type-def type-id='type-id-299' size-in-bits='64' id='type-id-300'/>
<pointer-type-def type-id='type-id-301' size-in-bits='64' id='type-id-302'/>
<pointer-type-def type-id='type-id-303' size-in-bits='64' id='type-id-304'/>
<pointer-type-def type-id='type-id-305' size-in-bits='64' id='type-id-306'/>
<pointer-type-def type-id='type-id-56' size-in-bits='64' id='type-id-307'/>
<pointer-type-def type-id='type-id-135' size-in-bits='64' id='type-id-308'/>
<pointer-type-def type-id='type-id-309' size-in-bits='64' id='type-id-310'/>
<pointer-type-def type-id='type-id-311' size-in-bits='64' id='type-id-312'/>
<pointer-type-def type-id='type-id-313' size-in-bits='64' id='type-id-314'/>
<pointer-type-def type-id='type-id-58' size-in-bits='64' id='type-id-315'/>
<pointer-type-def type-id='type-id-14' size-in-bits='64' id='type-id-316'/>
<pointer-type-def type-id='type-id-137' size-in-bits='64' id='type-id-317'/>
<pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-318'/>
<pointer-type-def type-id='type-id-139' size-in-bits='64' id='type-id-319'/>
<pointer-type-def type-id='type-id-320' size-in-bits='64' id='type-id-321'/>
<pointer-type-def type-id='type-id-322' size-in-bits='64' id='type-id-323'/>
<pointer-type-def type-id='type-id-324' size-in-bits='64' id='type-id-325'/>
<pointer-type-def type-id='type-id-326' size-in-bits='64' id='type-id-327'/>
<pointer-type-def type-id='type-id-328' size-in-bits='64' id='type-id-329'/>
<pointer-type-def type-id='type-id-330' size-in-bits='64' id='type-id-331'/>
<pointer-type-def type-id='type-id-332' size-in-bits='64' id='type-id-333'/>
<pointer-type-def type-id='type-id-334' size-in-bits='64' id='type-id-335'/>
<pointer-type-def type-id='type-id-336' size-in-bits='64' id='type-id-337'/>
<pointer-type-def type-id='type-id-338' size-in-bits='64' id='type-id-339'/>
<pointer-type-def type-id='type-id-340' size-in-bits='64' id='type-id-341'/>
<pointer-type-def type-id='type-id-60' size-in-bits='64' id='type-id-342'/>
<pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-343'/>
<pointer-type-def type-id='type-id-141' size-in-bits='64' id='type-id-344'/>
<pointer-type-def type-id='type-id-345' size-in-bits='64' id='type-id-346'/>
<pointer-type-def type-id='type-id-62' size-in-bits='64' id='type-id-347'/>
<pointer-type-def type-id='type-id-143' size-in-bits='64' id='type-id-348'/>
<pointer-type-def type-id='type-id-349' size-in-bits='64' id='type-id-350'/>
<pointer-type-def type-id='type-id-64' size-in-bits='64' id='type-id-351'/>
<pointer-type-def type-id='type-id-145' size-in-bits='64' id='type-id-352'/>
<pointer-type-def type-id='type-id-353' size-in-bits='64' id='type-id-354'/>
<pointer-type-def type-id='type-id-355' size-in-bits='64' id='type-id-356'/>
<pointer-type-def type-id='type-id-20' size-in-bits='64' id='type-id-357'/>
<pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-358'/>
<pointer-type-def type-id='type-id-359' size-in-bits='64' id='type-id-360'/>
<pointer-type-def type-id='type-id-361' size-in-bits='64' id='type-id-362'/>
<pointer-type-def type-id='type-id-66' size-in-bits='64' id='type-id-363'/>
<pointer-type-def type-id='type-id-149' size-in-bits='64' id='type-id-364'/>
<pointer-type-def type-id='type-id-365' size-in-bits='64' id='type-id-366'/>
<pointer-type-def type-id='type-id-367' size-in-bits='64' id='type-id-368'/>
<pointer-type-def type-id='type-id-369' size-in-bits='64' id='type-id-370'/>
<pointer-type-def type-id='type-id-371' size-in-bits='64' id='type-id-372'/>
<pointer-type-def type-id='type-id-151' size-in-bits='64' id='type-id-373'/>
<pointer-type-def type-id='type-id-374' size-in-bits='64' id='type-id-375'/>
<pointer-type-def type-id='type-id-376' size-in-bits='64' id='type-id-377'/>
<pointer-type-def type-id='type-id-378' size-in-bits='64' id='type-id-379'/>
<pointer-type-def type-id='type-id-22' size-in-bits='64' id='type-id-380'/>
<pointer-type-def type-id='type-id-153' size-in-bits='64' id='type-id-381'/>
<pointer-type-def type-id='type-id-382' size-in-bits='64' id='type-id-383'/>
<pointer-type-def type-id='type-id-155' size-in-bits='64' id='type-id-384'/>
<pointer-type-def type-id='type-id-385' size-in-bits='64' id='type-id-386'/>
<pointer-type-def type-id='type-id-68' size-in-bits='64' id='type-id-387'/>
<pointer-type-def type-id='type-id-24' size-in-bits='64' id='type-id-388'/>
<pointer-type-def type-id='type-id-157' size-in-bits='64' id='type-id-389'/>
<pointer-type-def type-id='type-id-390' size-in-bits='64' id='type-id-391'/>
<pointer-type-def type-id='type-id-392' size-in-bits='64' id='type-id-393'/>
<pointer-type-def type-id='type-id-70' size-in-bits='64' id='type-id-394'/>
<pointer-type-def type-id='type-id-159' size-in-bits='64' id='type-id-395'/>
<pointer-type-def type-id='type-id-396' size-in-bits='64' id='type-id-397'/>
<pointer-type-def type-id='type-id-72' size-in-bits='64' id='type-id-398'/>
<pointer-type-def type-id='type-id-161' size-in-bits='64' id='type-id-399'/>
<pointer-type-def type-id='type-id-400' size-in-bits='64' id='type-id-401'/>
<pointer-type-def type-id='type-id-402' size-in-bits='64' id='type-id-403'/>
<pointer-type-def type-id='type-id-163' size-in-bits='64' id='type-id-404'/>
<pointer-type-def type-id='type-id-405' size-in-bits='64' id='type-id-406'/>
<qualified-type-def type-id='type-id-404' const='yes' id='type-id-407'/>
<pointer-type-def type-id='type-id-407' size-in-bits='64' id='type-id-408'/>
<pointer-type-def type-id='type-id-46' size-in-bits='64' id='type-id-409'/>
<pointer-type-def type-id='type-id-165' size-in-bits='64' id='type-id-410'/>
<pointer-type-def type-id='type-id-411' size-in-bits='64' id='type-id-412'/>
<pointer-type-def type-id='type-id-74' size-in-bits='64' id='type-id-413'/>
<pointer-type-def type-id='type-id-167' size-in-bits='64' id='type-id-414'/>
<pointer-type-def type-id='type-id-415' size-in-bits='64' id='type-id-416'/>
<pointer-type-def type-id='type-id-417' size-in-bits='64' id='type-id-418'/>
<pointer-type-def type-id='type-id-26' size-in-bits='64' id='type-id-419'/>
<pointer-type-def type-id='type-id-169' size-in-bits='64' id='type-id-420'/>
<pointer-type-def type-id='type-id-421' size-in-bits='64' id='type-id-422'/>
<pointer-type-def type-id='type-id-28' size-in-bits='64' id='type-id-423'/>
<pointer-type-def type-id='type-id-171' size-in-bits='64' id='type-id-424'/>
<pointer-type-def type-id='type-id-425' size-in-bits='64' id='type-id-426'/>
<pointer-type-def type-id='type-id-427' size-in-bits='64' id='type-id-428'/>
<pointer-type-def type-id='type-id-429' size-in-bits='64' id='type-id-430'/>
<pointer-type-def type-id='type-id-431' size-in-bits='64' id='type-id-432'/>
<pointer-type-def type-id='type-id-433' size-in-bits='64' id='type-id-434'/>
<pointer-type-def type-id='type-id-435' size-in-bits='64' id='type-id-436'/>
<pointer-type-def type-id='type-id-437' size-in-bits='64' id='type-id-438'/>
<pointer-type-def type-id='type-id-173' size-in-bits='64' id='type-id-439'/>
<pointer-type-def type-id='type-id-440' size-in-bits='64' id='type-id-441'/>
<pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-442'/>
<pointer-type-def type-id='type-id-78' size-in-bits='64' id='type-id-443'/>
<pointer-type-def type-id='type-id-175' size-in-bits='64' id='type-id-444'/>
<pointer-type-def type-id='type-id-445' size-in-bits='64' id='type-id-446'/>
<pointer-type-def type-id='type-id-447' size-in-bits='64' id='type-id-448'/>
<pointer-type-def type-id='type-id-449' size-in-bits='64' id='type-id-450'/>
<pointer-type-def type-id='type-id-451' size-in-bits='64' id='type-id-452'/>
<pointer-type-def type-id='type-id-453' size-in-bits='64' id='type-id-454'/>
<pointer-type-def type-id='type-id-455' size-in-bits='64' id='type-id-456'/>
<pointer-type-def type-id='type-id-177' size-in-bits='64' id='type-id-457'/>
<pointer-type-def type-id='type-id-458' size-in-bits='64' id='type-id-459'/>
<pointer-type-def type-id='type-id-460' size-in-bits='64' id='type-id-461'/>
<pointer-type-def type-id='type-id-179' size-in-bits='64' id='type-id-462'/>
<pointer-type-def type-id='type-id-463' size-in-bits='64' id='type-id-464'/>
<pointer-type-def type-id='type-id-30' size-in-bits='64' id='type-id-465'/>
<pointer-type-def type-id='type-id-181' size-in-bits='64' id='type-id-466'/>
<pointer-type-def type-id='type-id-467' size-in-bits='64' id='type-id-468'/>
<pointer-type-def type-id='type-id-80' size-in-bits='64' id='type-id-469'/>
<pointer-type-def type-id='type-id-183' size-in-bits='64' id='type-id-470'/>
<pointer-type-def type-id='type-id-471' size-in-bits='64' id='type-id-472'/>
<pointer-type-def type-id='type-id-82' size-in-bits='64' id='type-id-473'/>
<pointer-type-def type-id='type-id-185' size-in-bits='64' id='type-id-474'/>
<pointer-type-def type-id='type-id-475' size-in-bits='64' id='type-id-476'/>
<pointer-type-def type-id='type-id-477' size-in-bits='64' id='type-id-478'/>
<pointer-type-def type-id='type-id-479' size-in-bits='64' id='type-id-480'/>
<pointer-type-def type-id='type-id-187' size-in-bits='64' id='type-id-481'/>
<pointer-type-def type-id='type-id-482' size-in-bits='64' id='type-id-483'/>
<pointer-type-def type-id='type-id-484' size-in-bits='64' id='type-id-485'/>
<pointer-type-def type-id='type-id-84' size-in-bits='64' id='type-id-486'/>
<pointer-type-def type-id='type-id-189' size-in-bits='64' id='type-id-487'/>
<pointer-type-def type-id='type-id-488' size-in-bits='64' id='type-id-489'/>
<pointer-type-def type-id='type-id-490' size-in-bits='64' id='type-id-491'/>
<pointer-type-def type-id='type-id-191' size-in-bits='64' id='type-id-492'/>
<pointer-type-def type-id='type-id-493' size-in-bits='64' id='type-id-494'/>
<pointer-type-def type-id='type-id-495' size-in-bits='64' id='type-id-496'/>
<pointer-type-def type-id='type-id-497' size-in-bits='64' id='type-id-498'/>
<pointer-type-def type-id='type-id-32' size-in-bits='64' id='type-id-499'/>
<pointer-type-def type-id='type-id-193' size-in-bits='64' id='type-id-500'/>
<pointer-type-def type-id='type-id-501' size-in-bits='64' id='type-id-502'/>
<pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-503'/>
<pointer-type-def type-id='type-id-34' size-in-bits='64' id='type-id-504'/>
<pointer-type-def type-id='type-id-195' size-in-bits='64' id='type-id-505'/>
<pointer-type-def type-id='type-id-506' size-in-bits='64' id='type-id-507'/>
<pointer-type-def type-id='type-id-508' size-in-bits='64' id='type-id-509'/>
<pointer-type-def type-id='type-id-197' size-in-bits='64' id='type-id-510'/>
<pointer-type-def type-id='type-id-511' size-in-bits='64' id='type-id-512'/>
<pointer-type-def type-id='type-id-88' size-in-bits='64' id='type-id-513'/>
<pointer-type-def type-id='type-id-199' size-in-bits='64' id='type-id-514'/>
<pointer-type-def type-id='type-id-515' size-in-bits='64' id='type-id-516'/>
<pointer-type-def type-id='type-id-517' size-in-bits='64' id='type-id-518'/>
<pointer-type-def type-id='type-id-519' size-in-bits='64' id='type-id-520'/>
<pointer-type-def type-id='type-id-201' size-in-bits='64' id='type-id-521'/>
<pointer-type-def type-id='type-id-522' size-in-bits='64' id='type-id-523'/>
<pointer-type-def type-id='type-id-203' size-in-bits='64' id='type-id-524'/>
<pointer-type-def type-id='type-id-525' size-in-bits='64' id='type-id-526'/>
<pointer-type-def type-id='type-id-527' size-in-bits='64' id='type-id-528'/>
<pointer-type-def type-id='type-id-207' size-in-bits='64' id='type-id-529'/>
<pointer-type-def type-id='type-id-209' size-in-bits='64' id='type-id-530'/>
<pointer-type-def type-id='type-id-531' size-in-bits='64' id='type-id-532'/>
<pointer-type-def type-id='type-id-533' size-in-bits='64' id='type-id-534'/>
<pointer-type-def type-id='type-id-210' size-in-bits='64' id='type-id-535'/>
<pointer-type-def type-id='type-id-212' size-in-bits='64' id='type-id-93'/>
<pointer-type-def type-id='type-id-214' size-in-bits='64' id='type-id-101'/>
<pointer-type-def type-id='type-id-217' size-in-bits='64' id='type-id-536'/>
<pointer-type-def type-id='type-id-537' size-in-bits='64' id='type-id-538'/>
<pointer-type-def type-id='type-id-536' size-in-bits='64' id='type-id-539'/>
<pointer-type-def type-id='type-id-219' size-in-bits='64' id='type-id-540'/>
<pointer-type-def type-id='type-id-221' size-in-bits='64' id='type-id-541'/>
<pointer-type-def type-id='type-id-542' size-in-bits='64' id='type-id-543'/>
<pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-544'/>
<pointer-type-def type-id='type-id-545' size-in-bits='64' id='type-id-546'/>
<pointer-type-def type-id='type-id-547' size-in-bits='64' id='type-id-548'/>
<pointer-type-def type-id='type-id-549' size-in-bits='64' id='type-id-105'/>
<pointer-type-def type-id='type-id-222' size-in-bits='64' id='type-id-550'/>
<pointer-type-def type-id='type-id-223' size-in-bits='64' id='type-id-112'/>
<pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-551'/>
<pointer-type-def type-id='type-id-224' size-in-bits='64' id='type-id-552'/>
<pointer-type-def type-id='type-id-553' size-in-bits='64' id='type-id-554'/>
<pointer-type-def type-id='type-id-555' size-in-bits='64' id='type-id-556'/>
<pointer-type-def type-id='type-id-557' size-in-bits='64' id='type-id-558'/>
<pointer-type-def type-id='type-id-559' size-in-bits='64' id='type-id-560'/>
<pointer-type-def type-id='type-id-561' size-in-bits='64' id='type-id-562'/>
<pointer-type-def type-id='type-id-563' size-in-bits='64' id='type-id-564'/>
<pointer-type-def type-id='type-id-565' size-in-bits='64' id='type-id-566'/>
<pointer-type-def type-id='type-id-226' size-in-bits='64' id='type-id-104'/>
<pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-122'/>
<pointer-type-def type-id='type-id-227' size-in-bits='64' id='type-id-113'/>
<pointer-type-def type-id='type-id-567' size-in-bits='64' id='type-id-228'/>
<pointer-type-def type-id='type-id-568' size-in-bits='64' id='type-id-230'/>
<pointer-type-def type-id='type-id-569' size-in-bits='64' id='type-id-232'/>
<pointer-type-def type-id='type-id-570' size-in-bits='64' id='type-id-234'/>
<pointer-type-def type-id='type-id-571' size-in-bits='64' id='type-id-236'/>
<pointer-type-def type-id='type-id-5' size-in-bits='64' id='type-id-572'/>
<pointer-type-def type-id='type-id-573' size-in-bits='64' id='type-id-574'/>
<pointer-type-def type-id='type-id-575' size-in-bits='64' id='type-id-576'/>
<pointer-type-def type-id='type-id-577' size-in-bits='64' id='type-id-578'/>
<pointer-type-def type-id='type-id-572' size-in-bits='64' id='type-id-579'/>
<pointer-type-def type-id='type-id-580' size-in-bits='64' id='type-id-581'/>
<qualified-type-def type-id='type-id-50' const='yes' id='type-id-582'/>
<pointer-type-def type-id='type-id-582' size-in-bits='64' id='type-id-583'/>
<qualified-type-def type-id='type-id-227' const='yes' id='type-id-584'/>
<pointer-type-def type-id='type-id-584' size-in-bits='64' id='type-id-585'/>
<pointer-type-def type-id='type-id-586' size-in-bits='64' id='type-id-587'/>
<qualified-type-def type-id='type-id-5' const='yes' id='type-id-588'/>
<pointer-type-def type-id='type-id-588' size-in-bits='64' id='type-id-53'/>
<pointer-type-def type-id='type-id-589' size-in-bits='64' id='type-id-590'/>
<pointer-type-def type-id='type-id-591' size-in-bits='64' id='type-id-592'/>
<pointer-type-def type-id='type-id-593' size-in-bits='64' id='type-id-594'/>
<pointer-type-def type-id='type-id-595' size-in-bits='64' id='type-id-596'/>
<pointer-type-def type-id='type-id-597' size-in-bits='64' id='type-id-598'/>
<pointer-type-def type-id='type-id-599' size-in-bits='64' id='type-id-600'/>
<pointer-type-def type-id='type-id-601' size-in-bits='64' id='type-id-602'/>
<pointer-type-def type-id='type-id-603' size-in-bits='64' id='type-id-604'/>
<pointer-type-def type-id='type-id-605' size-in-bits='64' id='type-id-606'/>
<pointer-type-def type-id='type-id-607' size-in-bits='64' id='type-id-608'/>
<pointer-type-def type-id='type-id-609' size-in-bits='64' id='type-id-610'/>
<pointer-type-def type-id='type-id-611' size-in-bits='64' id='type-id-612'/>
<pointer-type-def type-id='type-id-613' size-in-bits='64' id='type-id-614'/>
<pointer-type-def type-id='type-id-615' size-in-bits='64' id='type-id-616'/>
<pointer-type-def type-id='type-id-617' size-in-bits='64' id='type-id-618'/>
<pointer-type-def type-id='type-id-619' size-in-bits='64' id='type-id-620'/>
<pointer-type-def type-id='type-id-621' size-in-bits='64' id='type-id-622'/>
<qualified-type-def type-id='type-id-53' const='yes' id='type-id-623'/>
<pointer-type-def type-id='type-id-623' size-in-bits='64' id='type-id-624'/>
<pointer-type-def type-id='type-id-625' size-in-bits='64' id='type-id-626'/>
<pointer-type-def type-id='type-id-627' size-in-bits='64' id='type-id-628'/>
<pointer-type-def type-id='type-id-629' size-in-bits='64' id='type-id-630'/>
<qualified-type-def type-id='type-id-235' const='yes' id='type-id-631'/>
<pointer-type-def type-id='type-id-631' size-in-bits='64' id='type-id-632'/>
<qualified-type-def type-id='type-id-238' const='yes' id='type-id-633'/>
<pointer-type-def type-id='type-id-633' size-in-bits='64' id='type-id-115'/>
<qualified-type-def type-id='type-id-55' const='yes' id='type-id-634'/>
<pointer-type-def type-id='type-id-634' size-in-bits='64' id='type-id-54'/>
<pointer-type-def type-id='type-id-635' size-in-bits='64' id='type-id-636'/>
<pointer-type-def type-id='type-id-637' size-in-bits='64' id='type-id-638'/>
<pointer-type-def type-id='type-id-639' size-in-bits='64' id='type-id-640'/>
<pointer-type-def type-id='type-id-641' size-in-bits='64' id='type-id-642'/>
<pointer-type-def type-id='type-id-643' size-in-bits='64' id='type-id-644'/>
<pointer-type-def type-id='type-id-645' size-in-bits='64' id='type-id-646'/>
<pointer-type-def type-id='type-id-238' size-in-bits='64' id='type-id-97'/>
<pointer-type-def type-id='type-id-39' size-in-bits='64' id='type-id-118'/>
<pointer-type-def type-id='type-id-55' size-in-bits='64' id='type-id-647'/>
<pointer-type-def type-id='type-id-648' size-in-bits='64' id='type-id-649'/>
<pointer-type-def type-id='type-id-650' size-in-bits='64' id='type-id-651'/>
<pointer-type-def type-id='type-id-652' size-in-bits='64' id='type-id-653'/>
<pointer-type-def type-id='type-id-654' size-in-bits='64' id='type-id-655'/>
<pointer-type-def type-id='type-id-656' size-in-bits='64' id='type-id-657'/>
<pointer-type-def type-id='type-id-658' size-in-bits='64' id='type-id-659'/>
<pointer-type-def type-id='type-id-660' size-in-bits='64' id='type-id-661'/>
<pointer-type-def type-id='type-id-662' size-in-bits='64' id='type-id-663'/>
<pointer-type-def type-id='type-id-664' size-in-bits='64' id='type-id-665'/>
<pointer-type-def type-id='type-id-666' size-in-bits='64' id='type-id-667'/>
<pointer-type-def type-id='type-id-668' size-in-bits='64' id='type-id-669'/>
<pointer-type-def type-id='type-id-670' size-in-bits='64' id='type-id-671'/>
<pointer-type-def type-id='type-id-672' size-in-bits='64' id='type-id-673'/>
<pointer-type-def type-id='type-id-674' size-in-bits='64' id='type-id-675'/>
<pointer-type-def type-id='type-id-676' size-in-bits='64' id='type-id-677'/>
<pointer-type-def type-id='type-id-678' size-in-bits='64' id='type-id-679'/>
<pointer-type-def type-id='type-id-680' size-in-bits='64' id='type-id-681'/>
<pointer-type-def type-id='type-id-682' size-in-bits='64' id='type-id-683'/>
<pointer-type-def type-id='type-id-684' size-in-bits='64' id='type-id-685'/>
<pointer-type-def type-id='type-id-686' size-in-bits='64' id='type-id-687'/>
<pointer-type-def type-id='type-id-688' size-in-bits='64' id='type-id-689'/>
<pointer-type-def type-id='type-id-690' size-in-bits='64' id='type-id-691'/>
<pointer-type-def type-id='type-id-692' size-in-bits='64' id='type-id-693'/>
<pointer-type-def type-id='type-id-694' size-in-bits='64' id='type-id-695'/>
<pointer-type-def type-id='type-id-696' size-in-bits='64' id='type-id-697'/>
<pointer-type-def type-id='type-id-698' size-in-bits='64' id='type-id-699'/>
<pointer-type-def type-id='type-id-700' size-in-bits='64' id='type-id-701'/>
<pointer-type-def type-id='type-id-702' size-in-bits='64' id='type-id-703'/>
<pointer-type-def type-id='type-id-704' size-in-bits='64' id='type-id-705'/>
<pointer-type-def type-id='type-id-706' size-in-bits='64' id='type-id-707'/>
<pointer-type-def type-id='type-id-708' size-in-bits='64' id='type-id-709'/>
<pointer-type-def type-id='type-id-710' size-in-bits='64' id='type-id-711'/>
<pointer-type-def type-id='type-id-712' size-in-bits='64' id='type-id-713'/>
<pointer-type-def type-id='type-id-714' size-in-bits='64' id='type-id-715'/>
<pointer-type-def type-id='type-id-716' size-in-bits='64' id='type-id-717'/>
<pointer-type-def type-id='type-id-718' size-in-bits='64' id='type-id-719'/>
<pointer-type-def type-id='type-id-720' size-in-bits='64' id='type-id-721'/>
<pointer-type-def type-id='type-id-722' size-in-bits='64' id='type-id-723'/>
<pointer-type-def type-id='type-id-724' size-in-bits='64' id='type-id-725'/>
<pointer-type-def type-id='type-id-726' size-in-bits='64' id='type-id-727'/>
<pointer-type-def type-id='type-id-728' size-in-bits='64' id='type-id-729'/>
<pointer-type-def type-id='type-id-730' size-in-bits='64' id='type-id-731'/>
<pointer-type-def type-id='type-id-732' size-in-bits='64' id='type-id-733'/>
<pointer-type-def type-id='type-id-734' size-in-bits='64' id='type-id-735'/>
<pointer-type-def type-id='type-id-736' size-in-bits='64' id='type-id-737'/>
<pointer-type-def type-id='type-id-738' size-in-bits='64' id='type-id-739'/>
<pointer-type-def type-id='type-id-740' size-in-bits='64' id='type-id-741'/>
<pointer-type-def type-id='type-id-742' size-in-bits='64' id='type-id-743'/>
<pointer-type-def type-id='type-id-744' size-in-bits='64' id='type-id-745'/>
<pointer-type-def type-id='type-id-746' size-in-bits='64' id='type-id-747'/>
<pointer-type-def type-id='type-id-748' size-in-bits='64' id='type-id-749'/>
<pointer-type-def type-id='type-id-750' size-in-bits='64' id='type-id-751'/>
<pointer-type-def type-id='type-id-752' size-in-bits='64' id='type-id-753'/>
<pointer-type-def type-id='type-id-754' size-in-bits='64' id='type-id-755'/>
<pointer-type-def type-id='type-id-756' size-in-bits='64' id='type-id-757'/>
<pointer-type-def type-id='type-id-758' size-in-bits='64' id='type-id-759'/>
<pointer-type-def type-id='type-id-760' size-in-bits='64' id='type-id-761'/>
<pointer-type-def type-id='type-id-762' size-in-bits='64' id='type-id-763'/>
<pointer-type-def type-id='type-id-764' size-in-bits='64' id='type-id-765'/>
<pointer-type-def type-id='type-id-766' size-in-bits='64' id='type-id-767'/>
<pointer-type-def type-id='type-id-768' size-in-bits='64' id='type-id-769'/>
<pointer-type-def type-id='type-id-770' size-in-bits='64' id='type-id-771'/>
<pointer-type-def type-id='type-id-772' size-in-bits='64' id='type-id-130'/>
<pointer-type-def type-id='type-id-773' size-in-bits='64' id='type-id-136'/>
<pointer-type-def type-id='type-id-774' size-in-bits='64' id='type-id-775'/>
<pointer-type-def type-id='type-id-776' size-in-bits='64' id='type-id-777'/>
<pointer-type-def type-id='type-id-778' size-in-bits='64' id='type-id-779'/>
<pointer-type-def type-id='type-id-780' size-in-bits='64' id='type-id-781'/>
<pointer-type-def type-id='type-id-782' size-in-bits='64' id='type-id-783'/>
<pointer-type-def type-id='type-id-784' size-in-bits='64' id='type-id-785'/>
<pointer-type-def type-id='type-id-786' size-in-bits='64' id='type-id-787'/>
<pointer-type-def type-id='type-id-788' size-in-bits='64' id='type-id-789'/>
<pointer-type-def type-id='type-id-790' size-in-bits='64' id='type-id-791'/>
<pointer-type-def type-id='type-id-792' size-in-bits='64' id='type-id-793'/>
<pointer-type-def type-id='type-id-794' size-in-bits='64' id='type-id-795'/>
<pointer-type-def type-id='type-id-796' size-in-bits='64' id='type-id-797'/>
<pointer-type-def type-id='type-id-798' size-in-bits='64' id='type-id-799'/>
<pointer-type-def type-id='type-id-800' size-in-bits='64' id='type-id-801'/>
<pointer-type-def type-id='type-id-802' size-in-bits='64' id='type-id-803'/>
<pointer-type-def type-id='type-id-804' size-in-bits='64' id='type-id-805'/>
<pointer-type-def type-id='type-id-806' size-in-bits='64' id='type-id-807'/>
<pointer-type-def type-id='type-id-808' size-in-bits='64' id='type-id-809'/>
<pointer-type-def type-id='type-id-810' size-in-bits='64' id='type-id-811'/>
<pointer-type-def type-id='type-id-812' size-in-bits='64' id='type-id-813'/>
<pointer-type-def type-id='type-id-814' size-in-bits='64' id='type-id-815'/>
<pointer-type-def type-id='type-id-816' size-in-bits='64' id='type-id-817'/>
<pointer-type-def type-id='type-id-818' size-in-bits='64' id='type-id-819'/>
<pointer-type-def type-id='type-id-820' size-in-bits='64' id='type-id-821'/>
<pointer-type-def type-id='type-id-822' size-in-bits='64' id='type-id-823'/>
<pointer-type-def type-id='type-id-824' size-in-bits='64' id='type-id-825'/>
<pointer-type-def type-id='type-id-826' size-in-bits='64' id='type-id-827'/>
<pointer-type-def type-id='type-id-828' size-in-bits='64' id='type-id-829'/>
<pointer-type-def type-id='type-id-830' size-in-bits='64' id='type-id-831'/>
<pointer-type-def type-id='type-id-832' size-in-bits='64' id='type-id-833'/>
<pointer-type-def type-id='type-id-834' size-in-bits='64' id='type-id-835'/>
<pointer-type-def type-id='type-id-836' size-in-bits='64' id='type-id-837'/>
<pointer-type-def type-id='type-id-838' size-in-bits='64' id='type-id-839'/>
<pointer-type-def type-id='type-id-840' size-in-bits='64' id='type-id-841'/>
<pointer-type-def type-id='type-id-842' size-in-bits='64' id='type-id-843'/>
<pointer-type-def type-id='type-id-844' size-in-bits='64' id='type-id-845'/>
<pointer-type-def type-id='type-id-846' size-in-bits='64' id='type-id-847'/>
<pointer-type-def type-id='type-id-848' size-in-bits='64' id='type-id-849'/>
<pointer-type-def type-id='type-id-850' size-in-bits='64' id='type-id-851'/>
<pointer-type-def type-id='type-id-852' size-in-bits='64' id='type-id-853'/>
<pointer-type-def type-id='type-id-854' size-in-bits='64' id='type-id-855'/>
<pointer-type-def type-id='type-id-856' size-in-bits='64' id='type-id-857'/>
<pointer-type-def type-id='type-id-858' size-in-bits='64' id='type-id-859'/>
<pointer-type-def type-id='type-id-860' size-in-bits='64' id='type-id-861'/>
<pointer-type-def type-id='type-id-862' size-in-bits='64' id='type-id-863'/>
<pointer-type-def type-id='type-id-864' size-in-bits='64' id='type-id-865'/>
<pointer-type-def type-id='type-id-866' size-in-bits='64' id='type-id-867'/>
<pointer-type-def type-id='type-id-868' size-in-bits='64' id='type-id-869'/>
<pointer-type-def type-id='type-id-870' size-in-bits='64' id='type-id-871'/>
<pointer-type-def type-id='type-id-872' size-in-bits='64' id='type-id-873'/>
<pointer-type-def type-id='type-id-874' size-in-bits='64' id='type-id-875'/>
<pointer-type-def type-id='type-id-876' size-in-bits='64' id='type-id-877'/>
<pointer-type-def type-id='type-id-878' size-in-bits='64' id='type-id-879'/>
<pointer-type-def type-id='type-id-880' size-in-bits='64' id='type-id-881'/>
<pointer-type-def type-id='type-id-882' size-in-bits='64' id='type-id-883'/>
<pointer-type-def type-id='type-id-884' size-in-bits='64' id='type-id-885'/>
<pointer-type-def type-id='type-id-886' size-in-bits='64' id='type-id-887'/>
<pointer-type-def type-id='type-id-888' size-in-bits='64' id='type-id-889'/>
<pointer-type-def type-id='type-id-890' size-in-bits='64' id='type-id-891'/>
<pointer-type-def type-id='type-id-892' size-in-bits='64' id='type-id-893'/>
<pointer-type-def type-id='type-id-894' size-in-bits='64' id='type-id-895'/>
<pointer-type-def type-id='type-id-896' size-in-bits='64' id='type-id-897'/>
<pointer-type-def type-id='type-id-898' size-in-bits='64' id='type-id-899'/>
<pointer-type-def type-id='type-id-900' size-in-bits='64' id='type-id-901'/>
<pointer-type-def type-id='type-id-902' size-in-bits='64' id='type-id-903'/>
<pointer-type-def type-id='type-id-904' size-in-bits='64' id='type-id-905'/>
<pointer-type-def type-id='type-id-906' size-in-bits='64' id='type-id-907'/>
<pointer-type-def type-id='type-id-908' size-in-bits='64' id='type-id-909'/>
<pointer-type-def type-id='type-id-910' size-in-bits='64' id='type-id-911'/>
<pointer-type-def type-id='type-id-912' size-in-bits='64' id='type-id-913'/>
<pointer-type-def type-id='type-id-914' size-in-bits='64' id='type-id-915'/>
<pointer-type-def type-id='type-id-916' size-in-bits='64' id='type-id-917'/>
<pointer-type-def type-id='type-id-918' size-in-bits='64' id='type-id-919'/>
<pointer-type-def type-id='type-id-920' size-in-bits='64' id='type-id-921'/>
<pointer-type-def type-id='type-id-922' size-in-bits='64' id='type-id-923'/>
<pointer-type-def type-id='type-id-924' size-in-bits='64' id='type-id-925'/>
<pointer-type-def type-id='type-id-926' size-in-bits='64' id='type-id-927'/>
<pointer-type-def type-id='type-id-928' size-in-bits='64' id='type-id-929'/>
<pointer-type-def type-id='type-id-930' size-in-bits='64' id='type-id-931'/>
<pointer-type-def type-id='type-id-932' size-in-bits='64' id='type-id-933'/>
<pointer-type-def type-id='type-id-934' size-in-bits='64' id='type-id-935'/>
<pointer-type-def type-id='type-id-936' size-in-bits='64' id='type-id-937'/>
<pointer-type-def type-id='type-id-938' size-in-bits='64' id='type-id-939'/>
<pointer-type-def type-id='type-id-940' size-in-bits='64' id='type-id-941'/>
<pointer-type-def type-id='type-id-942' size-in-bits='64' id='type-id-943'/>
<pointer-type-def type-id='type-id-944' size-in-bits='64' id='type-id-945'/>
<pointer-type-def type-id='type-id-946' size-in-bits='64' id='type-id-947'/>
<pointer-type-def type-id='type-id-948' size-in-bits='64' id='type-id-949'/>
<pointer-type-def type-id='type-id-950' size-in-bits='64' id='type-id-951'/>
<pointer-type-def type-id='type-id-952' size-in-bits='64' id='type-id-953'/>
<pointer-type-def type-id='type-id-954' size-in-bits='64' id='type-id-955'/>
<pointer-type-def type-id='type-id-956' size-in-bits='64' id='type-id-957'/>
<pointer-type-def type-id='type-id-958' size-in-bits='64' id='type-id-959'/>
<pointer-type-def type-id='type-id-960' size-in-bits='64' id='type-id-961'/>
<pointer-type-def type-id='type-id-962' size-in-bits='64' id='type-id-963'/>
<pointer-type-def type-id='type-id-964' size-in-bits='64' id='type-id-965'/>
<pointer-type-def type-id='type-id-966' size-in-bits='64' id='type-id-967'/>
<pointer-type-def type-id='type-id-968' size-in-bits='64' id='type-id-969'/>
<pointer-type-def type-id='type-id-970' size-in-bits='64' id='type-id-971'/>
<pointer-type-def type-id='type-id-972' size-in-bits='64' id='type-id-973'/>
<pointer-type-def type-id='type-id-974' size-in-bits='64' id='type-id-975'/>
<pointer-type-def type-id='type-id-976' size-in-bits='64' id='type-id-977'/>
<pointer-type-def type-id='type-id-978' size-in-bits='64' id='type-id-979'/>
<pointer-type-def type-id='type-id-980' size-in-bits='64' id='type-id-981'/>
<pointer-type-def type-id='type-id-982' size-in-bits='64' id='type-id-983'/>
<pointer-type-def type-id='type-id-984' size-in-bits='64' id='type-id-985'/>
<pointer-type-def type-id='type-id-986' size-in-bits='64' id='type-id-987'/>
<pointer-type-def type-id='type-id-988' size-in-bits='64' id='type-id-989'/>
<pointer-type-def type-id='type-id-990' size-in-bits='64' id='type-id-991'/>
<pointer-type-def type-id='type-id-992' size-in-bits='64' id='type-id-993'/>
<pointer-type-def type-id='type-id-994' size-in-bits='64' id='type-id-995'/>
<pointer-type-def type-id='type-id-996' size-in-bits='64' id='type-id-108'/>
<pointer-type-def type-id='type-id-997' size-in-bits='64' id='type-id-204'/>
<pointer-type-def type-id='type-id-998' size-in-bits='64' id='type-id-110'/>
<pointer-type-def type-id='type-id-999' size-in-bits='64' id='type-id-109'/>
<pointer-type-def type-id='type-id-1000' size-in-bits='64' id='type-id-107'/>
<pointer-type-def type-id='type-id-1001' size-in-bits='64' id='type-id-106'/>
<pointer-type-def type-id='type-id-1002' size-in-bits='64' id='type-id-215'/>
<pointer-type-def type-id='type-id-1003' size-in-bits='64' id='type-id-243'/>
<class-decl name='_ClxArray' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-124'/>
<class-decl name='_ClxBuffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-126'/>
<class-decl name='_ClxBuildOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-128'/>
<class-decl name='_ClxContext' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-132'/>
<class-decl name='_ClxDevice' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-134'/>
<class-decl name='_ClxEvent' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-138'/>
<class-decl name='_ClxEventList' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-140'/>
<class-decl name='_ClxEventPool' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-142'/>
<class-decl name='_ClxEventPoolStatistics' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-144'/>
<class-decl name='_ClxExecutionEngine' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-146'/>
<class-decl name='_ClxExecutionResult' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-148'/>
<class-decl name='_ClxExplanation' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-150'/>
<class-decl name='_ClxFusion' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-152'/>
<class-decl name='_ClxImage' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-154'/>
<class-decl name='_ClxKernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-156'/>
<class-decl name='_ClxLaunch' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-158'/>
<class-decl name='_ClxLocalMemory' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-160'/>
<class-decl name='_ClxMemory' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-162'/>
<class-decl name='_ClxMemoryPool' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-164'/>
<class-decl name='_ClxMemoryPoolStatistics' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-166'/>
<class-decl name='_ClxParameter' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-168'/>
<class-decl name='_ClxPipeline' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-170'/>
<class-decl name='_ClxPipelineBuilder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-172'/>
<class-decl name='_ClxPipelineResult' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-174'/>
<class-decl name='_ClxPipelineStatistics' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-176'/>
<class-decl name='_ClxPort' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-178'/>
<class-decl name='_ClxPreview' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-180'/>
<class-decl name='_ClxProfiler' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-182'/>
<class-decl name='_ClxProgram' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-184'/>
<class-decl name='_ClxProgramCacheStatistics' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-186'/>
<class-decl name='_ClxQueuePoolStatistics' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-188'/>
<class-decl name='_ClxRecording' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-190'/>
<class-decl name='_ClxSampler' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-192'/>
<class-decl name='_ClxStageRecord' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-194'/>
<class-decl name='_ClxStream' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-196'/>
<class-decl name='_ClxStreamItem' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-198'/>
<class-decl name='_ClxTiming' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-200'/>
<class-decl name='_ClxVector' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-202'/>
<class-decl name='_GAsyncResult' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-206'/>
<class-decl name='_GBytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-208'/>
<class-decl name='_GCancellablePrivate' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-211'/>
<class-decl name='_GData' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-213'/>
<class-decl name='_GFile' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-218'/>
<class-decl name='_GHashTable' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-220'/>
<class-decl name='_cl_command_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-567'/>
<class-decl name='_cl_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-568'/>
<class-decl name='_cl_device_id' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-569'/>
<class-decl name='_cl_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-570'/>
<class-decl name='_cl_mem' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-571'/>
<type-decl name='variadic parameter type' id='type-id-1004'/>
<type-decl name='void' id='type-id-1003'/>
<var-decl name='to_clx_access_get_type' type-id='type-id-671' mangled-name='to_clx_access_get_type' visibility='default' elf-symbol-id='to_clx_access_get_type'/>
<var-decl name='to_clx_activity_get_type' type-id='type-id-671' mangled-name='to_clx_activity_get_type' visibility='default' elf-symbol-id='to_clx_activity_get_type'/>
<var-decl name='to_clx_addressing_get_type' type-id='type-id-671' mangled-name='to_clx_addressing_get_type' visibility='default' elf-symbol-id='to_clx_addressing_get_type'/>
<var-decl name='to_clx_array_get_bytes' type-id='type-id-532' mangled-name='to_clx_array_get_bytes' visibility='default' elf-symbol-id='to_clx_array_get_bytes'/>
<var-decl name='to_clx_array_get_element_type' type-id='type-id-590' mangled-name='to_clx_array_get_element_type' visibility='default' elf-symbol-id='to_clx_array_get_element_type'/>
<var-decl name='to_clx_array_get_shape' type-id='type-id-636' mangled-name='to_clx_array_get_shape' visibility='default' elf-symbol-id='to_clx_array_get_shape'/>
<var-decl name='to_clx_array_get_strided_bytes' type-id='type-id-532' mangled-name='to_clx_array_get_strided_bytes' visibility='default' elf-symbol-id='to_clx_array_get_strided_bytes'/>
<var-decl name='to_clx_array_get_strides' type-id='type-id-636' mangled-name='to_clx_array_get_strides' visibility='default' elf-symbol-id='to_clx_array_get_strides'/>
<var-decl name='to_clx_array_get_type' type-id='type-id-671' mangled-name='to_clx_array_get_type' visibility='default' elf-symbol-id='to_clx_array_get_type'/>
<var-decl name='to_clx_array_new' type-id='type-id-271' mangled-name='to_clx_array_new' visibility='default' elf-symbol-id='to_clx_array_new'/>
<var-decl name='to_clx_array_new_pinned' type-id='type-id-255' mangled-name='to_clx_array_new_pinned' visibility='default' elf-symbol-id='to_clx_array_new_pinned'/>
<var-decl name='to_clx_array_new_pinned_async' type-id='type-id-853' mangled-name='to_clx_array_new_pinned_async' visibility='default' elf-symbol-id='to_clx_array_new_pinned_async'/>
<var-decl name='to_clx_array_new_pinned_finish' type-id='type-id-269' mangled-name='to_clx_array_new_pinned_finish' visibility='default' elf-symbol-id='to_clx_array_new_pinned_finish'/>
<var-decl name='to_clx_array_new_strided' type-id='type-id-273' mangled-name='to_clx_array_new_strided' visibility='default' elf-symbol-id='to_clx_array_new_strided'/>
<var-decl name='to_clx_array_ref' type-id='type-id-253' mangled-name='to_clx_array_ref' visibility='default' elf-symbol-id='to_clx_array_ref'/>
<var-decl name='to_clx_array_unref' type-id='type-id-833' mangled-name='to_clx_array_unref' visibility='default' elf-symbol-id='to_clx_array_unref'/>
<var-decl name='to_clx_buffer_cast' type-id='type-id-276' mangled-name='to_clx_buffer_cast' visibility='default' elf-symbol-id='to_clx_buffer_cast'/>
<var-decl name='to_clx_buffer_get_type' type-id='type-id-671' mangled-name='to_clx_buffer_get_type' visibility='default' elf-symbol-id='to_clx_buffer_get_type'/>
<var-decl name='to_clx_buffer_new' type-id='type-id-282' mangled-name='to_clx_buffer_new' visibility='default' elf-symbol-id='to_clx_buffer_new'/>
<var-decl name='to_clx_buffer_new_from_array' type-id='type-id-280' mangled-name='to_clx_buffer_new_from_array' visibility='default' elf-symbol-id='to_clx_buffer_new_from_array'/>
<var-decl name='to_clx_buffer_new_from_array_async' type-id='type-id-845' mangled-name='to_clx_buffer_new_from_array_async' visibility='default' elf-symbol-id='to_clx_buffer_new_from_array_async'/>
<var-decl name='to_clx_buffer_new_from_array_finish' type-id='type-id-286' mangled-name='to_clx_buffer_new_from_array_finish' visibility='default' elf-symbol-id='to_clx_buffer_new_from_array_finish'/>
<var-decl name='to_clx_buffer_new_from_cl' type-id='type-id-284' mangled-name='to_clx_buffer_new_from_cl' visibility='default' elf-symbol-id='to_clx_buffer_new_from_cl'/>
<var-decl name='to_clx_buffer_view' type-id='type-id-278' mangled-name='to_clx_buffer_view' visibility='default' elf-symbol-id='to_clx_buffer_view'/>
<var-decl name='to_clx_build_options_add_flag' type-id='type-id-837' mangled-name='to_clx_build_options_add_flag' visibility='default' elf-symbol-id='to_clx_build_options_add_flag'/>
<var-decl name='to_clx_build_options_add_include_dir' type-id='type-id-835' mangled-name='to_clx_build_options_add_include_dir' visibility='default' elf-symbol-id='to_clx_build_options_add_include_dir'/>
<var-decl name='to_clx_build_options_define' type-id='type-id-839' mangled-name='to_clx_build_options_define' visibility='default' elf-symbol-id='to_clx_build_options_define'/>
<var-decl name='to_clx_build_options_get_debug_info' type-id='type-id-685' mangled-name='to_clx_build_options_get_debug_info' visibility='default' elf-symbol-id='to_clx_build_options_get_debug_info'/>
<var-decl name='to_clx_build_options_get_fast_math' type-id='type-id-685' mangled-name='to_clx_build_options_get_fast_math' visibility='default' elf-symbol-id='to_clx_build_options_get_fast_math'/>
<var-decl name='to_clx_build_options_get_optimization' type-id='type-id-661' mangled-name='to_clx_build_options_get_optimization' visibility='default' elf-symbol-id='to_clx_build_options_get_optimization'/>
<var-decl name='to_clx_build_options_get_type' type-id='type-id-671' mangled-name='to_clx_build_options_get_type' visibility='default' elf-symbol-id='to_clx_build_options_get_type'/>
<var-decl name='to_clx_build_options_get_warnings_as_errors' type-id='type-id-685' mangled-name='to_clx_build_options_get_warnings_as_errors' visibility='default' elf-symbol-id='to_clx_build_options_get_warnings_as_errors'/>
<var-decl name='to_clx_build_options_new' type-id='type-id-290' mangled-name='to_clx_build_options_new' visibility='default' elf-symbol-id='to_clx_build_options_new'/>
<var-decl name='to_clx_build_options_set_debug_info' type-id='type-id-843' mangled-name='to_clx_build_options_set_debug_info' visibility='default' elf-symbol-id='to_clx_build_options_set_debug_info'/>
<var-decl name='to_clx_build_options_set_fast_math' type-id='type-id-843' mangled-name='to_clx_build_options_set_fast_math' visibility='default' elf-symbol-id='to_clx_build_options_set_fast_math'/>
<var-decl name='to_clx_build_options_set_optimization' type-id='type-id-841' mangled-name='to_clx_build_options_set_optimization' visibility='default' elf-symbol-id='to_clx_build_options_set_optimization'/>
<var-decl name='to_clx_build_options_set_warnings_as_errors' type-id='type-id-843' mangled-name='to_clx_build_options_set_warnings_as_errors' visibility='default' elf-symbol-id='to_clx_build_options_set_warnings_as_errors'/>
<var-decl name='to_clx_bytes_new_from_address' type-id='type-id-534' mangled-name='to_clx_bytes_new_from_address' visibility='default' elf-symbol-id='to_clx_bytes_new_from_address'/>
<var-decl name='to_clx_check_version' type-id='type-id-622' mangled-name='to_clx_check_version' visibility='default' elf-symbol-id='to_clx_check_version'/>
<var-decl name='to_clx_context_close' type-id='type-id-691' mangled-name='to_clx_context_close' visibility='default' elf-symbol-id='to_clx_context_close'/>
<var-decl name='to_clx_context_close_async' type-id='type-id-847' mangled-name='to_clx_context_close_async' visibility='default' elf-symbol-id='to_clx_context_close_async'/>
<var-decl name='to_clx_context_close_finish' type-id='type-id-689' mangled-name='to_clx_context_close_finish' visibility='default' elf-symbol-id='to_clx_context_close_finish'/>
<var-decl name='to_clx_context_enqueue_cl' type-id='type-id-321' mangled-name='to_clx_context_enqueue_cl' visibility='default' elf-symbol-id='to_clx_context_enqueue_cl'/>
<var-decl name='to_clx_context_get_cl_context' type-id='type-id-675' mangled-name='to_clx_context_get_cl_context' visibility='default' elf-symbol-id='to_clx_context_get_cl_context'/>
<var-decl name='to_clx_context_get_cl_queue' type-id='type-id-673' mangled-name='to_clx_context_get_cl_queue' visibility='default' elf-symbol-id='to_clx_context_get_cl_queue'/>
<var-decl name='to_clx_context_get_device' type-id='type-id-310' mangled-name='to_clx_context_get_device' visibility='default' elf-symbol-id='to_clx_context_get_device'/>
<var-decl name='to_clx_context_get_event_pool' type-id='type-id-350' mangled-name='to_clx_context_get_event_pool' visibility='default' elf-symbol-id='to_clx_context_get_event_pool'/>
<var-decl name='to_clx_context_get_memory_pool' type-id='type-id-412' mangled-name='to_clx_context_get_memory_pool' visibility='default' elf-symbol-id='to_clx_context_get_memory_pool'/>
<var-decl name='to_clx_context_get_profiler' type-id='type-id-472' mangled-name='to_clx_context_get_profiler' visibility='default' elf-symbol-id='to_clx_context_get_profiler'/>
<var-decl name='to_clx_context_get_program_cache_statistics' type-id='type-id-483' mangled-name='to_clx_context_get_program_cache_statistics' visibility='default' elf-symbol-id='to_clx_context_get_program_cache_statistics'/>
<var-decl name='to_clx_context_get_queue_pool_statistics' type-id='type-id-489' mangled-name='to_clx_context_get_queue_pool_statistics' visibility='default' elf-symbol-id='to_clx_context_get_queue_pool_statistics'/>
<var-decl name='to_clx_context_get_type' type-id='type-id-671' mangled-name='to_clx_context_get_type' visibility='default' elf-symbol-id='to_clx_context_get_type'/>
<var-decl name='to_clx_context_mark_cl' type-id='type-id-679' mangled-name='to_clx_context_mark_cl' visibility='default' elf-symbol-id='to_clx_context_mark_cl'/>
<var-decl name='to_clx_context_new' type-id='type-id-296' mangled-name='to_clx_context_new' visibility='default' elf-symbol-id='to_clx_context_new'/>
<var-decl name='to_clx_context_new_async' type-id='type-id-855' mangled-name='to_clx_context_new_async' visibility='default' elf-symbol-id='to_clx_context_new_async'/>
<var-decl name='to_clx_context_new_finish' type-id='type-id-304' mangled-name='to_clx_context_new_finish' visibility='default' elf-symbol-id='to_clx_context_new_finish'/>
<var-decl name='to_clx_context_new_from_cl' type-id='type-id-306' mangled-name='to_clx_context_new_from_cl' visibility='default' elf-symbol-id='to_clx_context_new_from_cl'/>
<var-decl name='to_clx_context_synchronize' type-id='type-id-691' mangled-name='to_clx_context_synchronize' visibility='default' elf-symbol-id='to_clx_context_synchronize'/>
<var-decl name='to_clx_context_synchronize_async' type-id='type-id-847' mangled-name='to_clx_context_synchronize_async' visibility='default' elf-symbol-id='to_clx_context_synchronize_async'/>
<var-decl name='to_clx_context_synchronize_finish' type-id='type-id-689' mangled-name='to_clx_context_synchronize_finish' visibility='default' elf-symbol-id='to_clx_context_synchronize_finish'/>
<var-decl name='to_clx_context_wait_for_cl' type-id='type-id-687' mangled-name='to_clx_context_wait_for_cl' visibility='default' elf-symbol-id='to_clx_context_wait_for_cl'/>
<var-decl name='to_clx_device_find' type-id='type-id-314' mangled-name='to_clx_device_find' visibility='default' elf-symbol-id='to_clx_device_find'/>
<var-decl name='to_clx_device_get_cl_device' type-id='type-id-677' mangled-name='to_clx_device_get_cl_device' visibility='default' elf-symbol-id='to_clx_device_get_cl_device'/>
<var-decl name='to_clx_device_get_compute_units' type-id='type-id-791' mangled-name='to_clx_device_get_compute_units' visibility='default' elf-symbol-id='to_clx_device_get_compute_units'/>
<var-decl name='to_clx_device_get_default' type-id='type-id-312' mangled-name='to_clx_device_get_default' visibility='default' elf-symbol-id='to_clx_device_get_default'/>
<var-decl name='to_clx_device_get_driver_version' type-id='type-id-592' mangled-name='to_clx_device_get_driver_version' visibility='default' elf-symbol-id='to_clx_device_get_driver_version'/>
<var-decl name='to_clx_device_get_global_memory_bytes' type-id='type-id-801' mangled-name='to_clx_device_get_global_memory_bytes' visibility='default' elf-symbol-id='to_clx_device_get_global_memory_bytes'/>
<var-decl name='to_clx_device_get_kind' type-id='type-id-653' mangled-name='to_clx_device_get_kind' visibility='default' elf-symbol-id='to_clx_device_get_kind'/>
<var-decl name='to_clx_device_get_local_memory_bytes' type-id='type-id-801' mangled-name='to_clx_device_get_local_memory_bytes' visibility='default' elf-symbol-id='to_clx_device_get_local_memory_bytes'/>
<var-decl name='to_clx_device_get_max_allocation_bytes' type-id='type-id-801' mangled-name='to_clx_device_get_max_allocation_bytes' visibility='default' elf-symbol-id='to_clx_device_get_max_allocation_bytes'/>
<var-decl name='to_clx_device_get_max_local_size' type-id='type-id-638' mangled-name='to_clx_device_get_max_local_size' visibility='default' elf-symbol-id='to_clx_device_get_max_local_size'/>
<var-decl name='to_clx_device_get_max_work_group_size' type-id='type-id-801' mangled-name='to_clx_device_get_max_work_group_size' visibility='default' elf-symbol-id='to_clx_device_get_max_work_group_size'/>
<var-decl name='to_clx_device_get_name' type-id='type-id-592' mangled-name='to_clx_device_get_name' visibility='default' elf-symbol-id='to_clx_device_get_name'/>
<var-decl name='to_clx_device_get_platform_name' type-id='type-id-592' mangled-name='to_clx_device_get_platform_name' visibility='default' elf-symbol-id='to_clx_device_get_platform_name'/>
<var-decl name='to_clx_device_get_type' type-id='type-id-671' mangled-name='to_clx_device_get_type' visibility='default' elf-symbol-id='to_clx_device_get_type'/>
<var-decl name='to_clx_device_get_vendor' type-id='type-id-592' mangled-name='to_clx_device_get_vendor' visibility='default' elf-symbol-id='to_clx_device_get_vendor'/>
<var-decl name='to_clx_device_get_version' type-id='type-id-592' mangled-name='to_clx_device_get_version' visibility='default' elf-symbol-id='to_clx_device_get_version'/>
<var-decl name='to_clx_device_has_extension' type-id='type-id-695' mangled-name='to_clx_device_has_extension' visibility='default' elf-symbol-id='to_clx_device_has_extension'/>
<var-decl name='to_clx_device_has_images' type-id='type-id-693' mangled-name='to_clx_device_has_images' visibility='default' elf-symbol-id='to_clx_device_has_images'/>
<var-decl name='to_clx_device_has_unified_memory' type-id='type-id-693' mangled-name='to_clx_device_has_unified_memory' visibility='default' elf-symbol-id='to_clx_device_has_unified_memory'/>
<var-decl name='to_clx_device_kind_get_type' type-id='type-id-671' mangled-name='to_clx_device_kind_get_type' visibility='default' elf-symbol-id='to_clx_device_kind_get_type'/>
<var-decl name='to_clx_device_list' type-id='type-id-566' mangled-name='to_clx_device_list' visibility='default' elf-symbol-id='to_clx_device_list'/>
<var-decl name='to_clx_device_split' type-id='type-id-554' mangled-name='to_clx_device_split' visibility='default' elf-symbol-id='to_clx_device_split'/>
<var-decl name='to_clx_error_get_type' type-id='type-id-671' mangled-name='to_clx_error_get_type' visibility='default' elf-symbol-id='to_clx_error_get_type'/>
<var-decl name='to_clx_error_quark' type-id='type-id-669' mangled-name='to_clx_error_quark' visibility='default' elf-symbol-id='to_clx_error_quark'/>
<var-decl name='to_clx_event_complete' type-id='type-id-701' mangled-name='to_clx_event_complete' visibility='default' elf-symbol-id='to_clx_event_complete'/>
<var-decl name='to_clx_event_dup_error' type-id='type-id-538' mangled-name='to_clx_event_dup_error' visibility='default' elf-symbol-id='to_clx_event_dup_error'/>
<var-decl name='to_clx_event_fail' type-id='type-id-703' mangled-name='to_clx_event_fail' visibility='default' elf-symbol-id='to_clx_event_fail'/>
<var-decl name='to_clx_event_get_cl_event' type-id='type-id-681' mangled-name='to_clx_event_get_cl_event' visibility='default' elf-symbol-id='to_clx_event_get_cl_event'/>
<var-decl name='to_clx_event_get_duration_ns' type-id='type-id-775' mangled-name='to_clx_event_get_duration_ns' visibility='default' elf-symbol-id='to_clx_event_get_duration_ns'/>
<var-decl name='to_clx_event_get_end_ns' type-id='type-id-775' mangled-name='to_clx_event_get_end_ns' visibility='default' elf-symbol-id='to_clx_event_get_end_ns'/>
<var-decl name='to_clx_event_get_kind' type-id='type-id-655' mangled-name='to_clx_event_get_kind' visibility='default' elf-symbol-id='to_clx_event_get_kind'/>
<var-decl name='to_clx_event_get_name' type-id='type-id-594' mangled-name='to_clx_event_get_name' visibility='default' elf-symbol-id='to_clx_event_get_name'/>
<var-decl name='to_clx_event_get_queued_ns' type-id='type-id-775' mangled-name='to_clx_event_get_queued_ns' visibility='default' elf-symbol-id='to_clx_event_get_queued_ns'/>
<var-decl name='to_clx_event_get_start_ns' type-id='type-id-775' mangled-name='to_clx_event_get_start_ns' visibility='default' elf-symbol-id='to_clx_event_get_start_ns'/>
<var-decl name='to_clx_event_get_status' type-id='type-id-657' mangled-name='to_clx_event_get_status' visibility='default' elf-symbol-id='to_clx_event_get_status'/>
<var-decl name='to_clx_event_get_submitted_ns' type-id='type-id-775' mangled-name='to_clx_event_get_submitted_ns' visibility='default' elf-symbol-id='to_clx_event_get_submitted_ns'/>
<var-decl name='to_clx_event_get_type' type-id='type-id-671' mangled-name='to_clx_event_get_type' visibility='default' elf-symbol-id='to_clx_event_get_type'/>
<var-decl name='to_clx_event_kind_get_type' type-id='type-id-671' mangled-name='to_clx_event_kind_get_type' visibility='default' elf-symbol-id='to_clx_event_kind_get_type'/>
<var-decl name='to_clx_event_list_add' type-id='type-id-705' mangled-name='to_clx_event_list_add' visibility='default' elf-symbol-id='to_clx_event_list_add'/>
<var-decl name='to_clx_event_list_close' type-id='type-id-861' mangled-name='to_clx_event_list_close' visibility='default' elf-symbol-id='to_clx_event_list_close'/>
<var-decl name='to_clx_event_list_get' type-id='type-id-325' mangled-name='to_clx_event_list_get' visibility='default' elf-symbol-id='to_clx_event_list_get'/>
<var-decl name='to_clx_event_list_get_size' type-id='type-id-793' mangled-name='to_clx_event_list_get_size' visibility='default' elf-symbol-id='to_clx_event_list_get_size'/>
<var-decl name='to_clx_event_list_get_type' type-id='type-id-671' mangled-name='to_clx_event_list_get_type' visibility='default' elf-symbol-id='to_clx_event_list_get_type'/>
<var-decl name='to_clx_event_list_new' type-id='type-id-346' mangled-name='to_clx_event_list_new' visibility='default' elf-symbol-id='to_clx_event_list_new'/>
<var-decl name='to_clx_event_list_reset' type-id='type-id-861' mangled-name='to_clx_event_list_reset' visibility='default' elf-symbol-id='to_clx_event_list_reset'/>
<var-decl name='to_clx_event_list_wait' type-id='type-id-709' mangled-name='to_clx_event_list_wait' visibility='default' elf-symbol-id='to_clx_event_list_wait'/>
<var-decl name='to_clx_event_list_wait_async' type-id='type-id-863' mangled-name='to_clx_event_list_wait_async' visibility='default' elf-symbol-id='to_clx_event_list_wait_async'/>
<var-decl name='to_clx_event_list_wait_finish' type-id='type-id-707' mangled-name='to_clx_event_list_wait_finish' visibility='default' elf-symbol-id='to_clx_event_list_wait_finish'/>
<var-decl name='to_clx_event_new_from_cl' type-id='type-id-323' mangled-name='to_clx_event_new_from_cl' visibility='default' elf-symbol-id='to_clx_event_new_from_cl'/>
<var-decl name='to_clx_event_pool_acquire' type-id='type-id-329' mangled-name='to_clx_event_pool_acquire' visibility='default' elf-symbol-id='to_clx_event_pool_acquire'/>
<var-decl name='to_clx_event_pool_acquire_async' type-id='type-id-867' mangled-name='to_clx_event_pool_acquire_async' visibility='default' elf-symbol-id='to_clx_event_pool_acquire_async'/>
<var-decl name='to_clx_event_pool_acquire_finish' type-id='type-id-327' mangled-name='to_clx_event_pool_acquire_finish' visibility='default' elf-symbol-id='to_clx_event_pool_acquire_finish'/>
<var-decl name='to_clx_event_pool_close' type-id='type-id-713' mangled-name='to_clx_event_pool_close' visibility='default' elf-symbol-id='to_clx_event_pool_close'/>
<var-decl name='to_clx_event_pool_close_async' type-id='type-id-865' mangled-name='to_clx_event_pool_close_async' visibility='default' elf-symbol-id='to_clx_event_pool_close_async'/>
<var-decl name='to_clx_event_pool_close_finish' type-id='type-id-711' mangled-name='to_clx_event_pool_close_finish' visibility='default' elf-symbol-id='to_clx_event_pool_close_finish'/>
<var-decl name='to_clx_event_pool_get_statistics' type-id='type-id-354' mangled-name='to_clx_event_pool_get_statistics' visibility='default' elf-symbol-id='to_clx_event_pool_get_statistics'/>
<var-decl name='to_clx_event_pool_get_type' type-id='type-id-671' mangled-name='to_clx_event_pool_get_type' visibility='default' elf-symbol-id='to_clx_event_pool_get_type'/>
<var-decl name='to_clx_event_pool_statistics_get_active' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_active' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_active'/>
<var-decl name='to_clx_event_pool_statistics_get_created' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_created' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_created'/>
<var-decl name='to_clx_event_pool_statistics_get_driver_events' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_driver_events' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_driver_events'/>
<var-decl name='to_clx_event_pool_statistics_get_hit_rate' type-id='type-id-646' mangled-name='to_clx_event_pool_statistics_get_hit_rate' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_hit_rate'/>
<var-decl name='to_clx_event_pool_statistics_get_hits' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_hits' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_hits'/>
<var-decl name='to_clx_event_pool_statistics_get_misses' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_misses' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_misses'/>
<var-decl name='to_clx_event_pool_statistics_get_pooled' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_pooled' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_pooled'/>
<var-decl name='to_clx_event_pool_statistics_get_profiling_queries' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_profiling_queries' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_profiling_queries'/>
<var-decl name='to_clx_event_pool_statistics_get_recycled' type-id='type-id-803' mangled-name='to_clx_event_pool_statistics_get_recycled' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_recycled'/>
<var-decl name='to_clx_event_pool_statistics_get_type' type-id='type-id-671' mangled-name='to_clx_event_pool_statistics_get_type' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_get_type'/>
<var-decl name='to_clx_event_pool_statistics_ref' type-id='type-id-356' mangled-name='to_clx_event_pool_statistics_ref' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_ref'/>
<var-decl name='to_clx_event_pool_statistics_unref' type-id='type-id-869' mangled-name='to_clx_event_pool_statistics_unref' visibility='default' elf-symbol-id='to_clx_event_pool_statistics_unref'/>
<var-decl name='to_clx_event_release' type-id='type-id-857' mangled-name='to_clx_event_release' visibility='default' elf-symbol-id='to_clx_event_release'/>
<var-decl name='to_clx_event_status_get_type' type-id='type-id-671' mangled-name='to_clx_event_status_get_type' visibility='default' elf-symbol-id='to_clx_event_status_get_type'/>
<var-decl name='to_clx_event_wait' type-id='type-id-699' mangled-name='to_clx_event_wait' visibility='default' elf-symbol-id='to_clx_event_wait'/>
<var-decl name='to_clx_event_wait_async' type-id='type-id-859' mangled-name='to_clx_event_wait_async' visibility='default' elf-symbol-id='to_clx_event_wait_async'/>
<var-decl name='to_clx_event_wait_finish' type-id='type-id-697' mangled-name='to_clx_event_wait_finish' visibility='default' elf-symbol-id='to_clx_event_wait_finish'/>
<var-decl name='to_clx_execution_engine_close' type-id='type-id-723' mangled-name='to_clx_execution_engine_close' visibility='default' elf-symbol-id='to_clx_execution_engine_close'/>
<var-decl name='to_clx_execution_engine_close_async' type-id='type-id-875' mangled-name='to_clx_execution_engine_close_async' visibility='default' elf-symbol-id='to_clx_execution_engine_close_async'/>
<var-decl name='to_clx_execution_engine_close_finish' type-id='type-id-721' mangled-name='to_clx_execution_engine_close_finish' visibility='default' elf-symbol-id='to_clx_execution_engine_close_finish'/>
<var-decl name='to_clx_execution_engine_enqueue' type-id='type-id-331' mangled-name='to_clx_execution_engine_enqueue' visibility='default' elf-symbol-id='to_clx_execution_engine_enqueue'/>
<var-decl name='to_clx_execution_engine_enqueue_launch' type-id='type-id-719' mangled-name='to_clx_execution_engine_enqueue_launch' visibility='default' elf-symbol-id='to_clx_execution_engine_enqueue_launch'/>
<var-decl name='to_clx_execution_engine_execute' type-id='type-id-366' mangled-name='to_clx_execution_engine_execute' visibility='default' elf-symbol-id='to_clx_execution_engine_execute'/>
<var-decl name='to_clx_execution_engine_execute_async' type-id='type-id-871' mangled-name='to_clx_execution_engine_execute_async' visibility='default' elf-symbol-id='to_clx_execution_engine_execute_async'/>
<var-decl name='to_clx_execution_engine_execute_finish' type-id='type-id-370' mangled-name='to_clx_execution_engine_execute_finish' visibility='default' elf-symbol-id='to_clx_execution_engine_execute_finish'/>
<var-decl name='to_clx_execution_engine_execute_launch' type-id='type-id-368' mangled-name='to_clx_execution_engine_execute_launch' visibility='default' elf-symbol-id='to_clx_execution_engine_execute_launch'/>
<var-decl name='to_clx_execution_engine_execute_launch_async' type-id='type-id-873' mangled-name='to_clx_execution_engine_execute_launch_async' visibility='default' elf-symbol-id='to_clx_execution_engine_execute_launch_async'/>
<var-decl name='to_clx_execution_engine_execute_launch_finish' type-id='type-id-370' mangled-name='to_clx_execution_engine_execute_launch_finish' visibility='default' elf-symbol-id='to_clx_execution_engine_execute_launch_finish'/>
<var-decl name='to_clx_execution_engine_get_checked' type-id='type-id-715' mangled-name='to_clx_execution_engine_get_checked' visibility='default' elf-symbol-id='to_clx_execution_engine_get_checked'/>
<var-decl name='to_clx_execution_engine_get_context' type-id='type-id-298' mangled-name='to_clx_execution_engine_get_context' visibility='default' elf-symbol-id='to_clx_execution_engine_get_context'/>
<var-decl name='to_clx_execution_engine_get_type' type-id='type-id-671' mangled-name='to_clx_execution_engine_get_type' visibility='default' elf-symbol-id='to_clx_execution_engine_get_type'/>
<var-decl name='to_clx_execution_engine_new' type-id='type-id-360' mangled-name='to_clx_execution_engine_new' visibility='default' elf-symbol-id='to_clx_execution_engine_new'/>
<var-decl name='to_clx_execution_engine_set_checked' type-id='type-id-879' mangled-name='to_clx_execution_engine_set_checked' visibility='default' elf-symbol-id='to_clx_execution_engine_set_checked'/>
<var-decl name='to_clx_execution_engine_tune' type-id='type-id-717' mangled-name='to_clx_execution_engine_tune' visibility='default' elf-symbol-id='to_clx_execution_engine_tune'/>
<var-decl name='to_clx_execution_engine_tune_async' type-id='type-id-873' mangled-name='to_clx_execution_engine_tune_async' visibility='default' elf-symbol-id='to_clx_execution_engine_tune_async'/>
<var-decl name='to_clx_execution_engine_tune_finish' type-id='type-id-721' mangled-name='to_clx_execution_engine_tune_finish' visibility='default' elf-symbol-id='to_clx_execution_engine_tune_finish'/>
<var-decl name='to_clx_execution_result_get_duration_ns' type-id='type-id-777' mangled-name='to_clx_execution_result_get_duration_ns' visibility='default' elf-symbol-id='to_clx_execution_result_get_duration_ns'/>
<var-decl name='to_clx_execution_result_get_event' type-id='type-id-333' mangled-name='to_clx_execution_result_get_event' visibility='default' elf-symbol-id='to_clx_execution_result_get_event'/>
<var-decl name='to_clx_execution_result_get_global_size' type-id='type-id-640' mangled-name='to_clx_execution_result_get_global_size' visibility='default' elf-symbol-id='to_clx_execution_result_get_global_size'/>
<var-decl name='to_clx_execution_result_get_local_size' type-id='type-id-640' mangled-name='to_clx_execution_result_get_local_size' visibility='default' elf-symbol-id='to_clx_execution_result_get_local_size'/>
<var-decl name='to_clx_execution_result_get_type' type-id='type-id-671' mangled-name='to_clx_execution_result_get_type' visibility='default' elf-symbol-id='to_clx_execution_result_get_type'/>
<var-decl name='to_clx_execution_result_ref' type-id='type-id-372' mangled-name='to_clx_execution_result_ref' visibility='default' elf-symbol-id='to_clx_execution_result_ref'/>
<var-decl name='to_clx_execution_result_unref' type-id='type-id-881' mangled-name='to_clx_execution_result_unref' visibility='default' elf-symbol-id='to_clx_execution_result_unref'/>
<var-decl name='to_clx_explanation_get_launches' type-id='type-id-805' mangled-name='to_clx_explanation_get_launches' visibility='default' elf-symbol-id='to_clx_explanation_get_launches'/>
<var-decl name='to_clx_explanation_get_peak_bytes' type-id='type-id-805' mangled-name='to_clx_explanation_get_peak_bytes' visibility='default' elf-symbol-id='to_clx_explanation_get_peak_bytes'/>
<var-decl name='to_clx_explanation_get_source' type-id='type-id-596' mangled-name='to_clx_explanation_get_source' visibility='default' elf-symbol-id='to_clx_explanation_get_source'/>
<var-decl name='to_clx_explanation_get_strips' type-id='type-id-805' mangled-name='to_clx_explanation_get_strips' visibility='default' elf-symbol-id='to_clx_explanation_get_strips'/>
<var-decl name='to_clx_explanation_get_type' type-id='type-id-671' mangled-name='to_clx_explanation_get_type' visibility='default' elf-symbol-id='to_clx_explanation_get_type'/>
<var-decl name='to_clx_explanation_get_warnings' type-id='type-id-626' mangled-name='to_clx_explanation_get_warnings' visibility='default' elf-symbol-id='to_clx_explanation_get_warnings'/>
<var-decl name='to_clx_explanation_list_fusions' type-id='type-id-556' mangled-name='to_clx_explanation_list_fusions' visibility='default' elf-symbol-id='to_clx_explanation_list_fusions'/>
<var-decl name='to_clx_explanation_list_region_notes' type-id='type-id-581' mangled-name='to_clx_explanation_list_region_notes' visibility='default' elf-symbol-id='to_clx_explanation_list_region_notes'/>
<var-decl name='to_clx_explanation_list_stages' type-id='type-id-556' mangled-name='to_clx_explanation_list_stages' visibility='default' elf-symbol-id='to_clx_explanation_list_stages'/>
<var-decl name='to_clx_explanation_ref' type-id='type-id-375' mangled-name='to_clx_explanation_ref' visibility='default' elf-symbol-id='to_clx_explanation_ref'/>
<var-decl name='to_clx_explanation_to_dot' type-id='type-id-574' mangled-name='to_clx_explanation_to_dot' visibility='default' elf-symbol-id='to_clx_explanation_to_dot'/>
<var-decl name='to_clx_explanation_unref' type-id='type-id-883' mangled-name='to_clx_explanation_unref' visibility='default' elf-symbol-id='to_clx_explanation_unref'/>
<var-decl name='to_clx_filter_get_type' type-id='type-id-671' mangled-name='to_clx_filter_get_type' visibility='default' elf-symbol-id='to_clx_filter_get_type'/>
<var-decl name='to_clx_fusion_get_consumer' type-id='type-id-598' mangled-name='to_clx_fusion_get_consumer' visibility='default' elf-symbol-id='to_clx_fusion_get_consumer'/>
<var-decl name='to_clx_fusion_get_producer' type-id='type-id-598' mangled-name='to_clx_fusion_get_producer' visibility='default' elf-symbol-id='to_clx_fusion_get_producer'/>
<var-decl name='to_clx_fusion_get_reason' type-id='type-id-598' mangled-name='to_clx_fusion_get_reason' visibility='default' elf-symbol-id='to_clx_fusion_get_reason'/>
<var-decl name='to_clx_fusion_get_saved_bytes' type-id='type-id-807' mangled-name='to_clx_fusion_get_saved_bytes' visibility='default' elf-symbol-id='to_clx_fusion_get_saved_bytes'/>
<var-decl name='to_clx_fusion_get_type' type-id='type-id-671' mangled-name='to_clx_fusion_get_type' visibility='default' elf-symbol-id='to_clx_fusion_get_type'/>
<var-decl name='to_clx_fusion_is_merged' type-id='type-id-725' mangled-name='to_clx_fusion_is_merged' visibility='default' elf-symbol-id='to_clx_fusion_is_merged'/>
<var-decl name='to_clx_fusion_ref' type-id='type-id-383' mangled-name='to_clx_fusion_ref' visibility='default' elf-symbol-id='to_clx_fusion_ref'/>
<var-decl name='to_clx_fusion_unref' type-id='type-id-885' mangled-name='to_clx_fusion_unref' visibility='default' elf-symbol-id='to_clx_fusion_unref'/>
<var-decl name='to_clx_get_major_version' type-id='type-id-669' mangled-name='to_clx_get_major_version' visibility='default' elf-symbol-id='to_clx_get_major_version'/>
<var-decl name='to_clx_get_micro_version' type-id='type-id-669' mangled-name='to_clx_get_micro_version' visibility='default' elf-symbol-id='to_clx_get_micro_version'/>
<var-decl name='to_clx_get_minor_version' type-id='type-id-669' mangled-name='to_clx_get_minor_version' visibility='default' elf-symbol-id='to_clx_get_minor_version'/>
<var-decl name='to_clx_image_flags_get_type' type-id='type-id-671' mangled-name='to_clx_image_flags_get_type' visibility='default' elf-symbol-id='to_clx_image_flags_get_type'/>
<var-decl name='to_clx_image_get_flags' type-id='type-id-659' mangled-name='to_clx_image_get_flags' visibility='default' elf-symbol-id='to_clx_image_get_flags'/>
<var-decl name='to_clx_image_get_type' type-id='type-id-671' mangled-name='to_clx_image_get_type' visibility='default' elf-symbol-id='to_clx_image_get_type'/>
<var-decl name='to_clx_image_new' type-id='type-id-386' mangled-name='to_clx_image_new' visibility='default' elf-symbol-id='to_clx_image_new'/>
<var-decl name='to_clx_inputs_new' type-id='type-id-543' mangled-name='to_clx_inputs_new' visibility='default' elf-symbol-id='to_clx_inputs_new'/>
<var-decl name='to_clx_kernel_get_max_work_group_size' type-id='type-id-787' mangled-name='to_clx_kernel_get_max_work_group_size' visibility='default' elf-symbol-id='to_clx_kernel_get_max_work_group_size'/>
<var-decl name='to_clx_kernel_get_name' type-id='type-id-600' mangled-name='to_clx_kernel_get_name' visibility='default' elf-symbol-id='to_clx_kernel_get_name'/>
<var-decl name='to_clx_kernel_get_type' type-id='type-id-671' mangled-name='to_clx_kernel_get_type' visibility='default' elf-symbol-id='to_clx_kernel_get_type'/>
<var-decl name='to_clx_kernel_is_elementwise' type-id='type-id-727' mangled-name='to_clx_kernel_is_elementwise' visibility='default' elf-symbol-id='to_clx_kernel_is_elementwise'/>
<var-decl name='to_clx_kernel_list_parameters' type-id='type-id-558' mangled-name='to_clx_kernel_list_parameters' visibility='default' elf-symbol-id='to_clx_kernel_list_parameters'/>
<var-decl name='to_clx_launch_get_kernel' type-id='type-id-391' mangled-name='to_clx_launch_get_kernel' visibility='default' elf-symbol-id='to_clx_launch_get_kernel'/>
<var-decl name='to_clx_launch_get_type' type-id='type-id-671' mangled-name='to_clx_launch_get_type' visibility='default' elf-symbol-id='to_clx_launch_get_type'/>
<var-decl name='to_clx_launch_new' type-id='type-id-397' mangled-name='to_clx_launch_new' visibility='default' elf-symbol-id='to_clx_launch_new'/>
<var-decl name='to_clx_launch_set_argument' type-id='type-id-893' mangled-name='to_clx_launch_set_argument' visibility='default' elf-symbol-id='to_clx_launch_set_argument'/>
<var-decl name='to_clx_launch_set_arguments' type-id='type-id-891' mangled-name='to_clx_launch_set_arguments' visibility='default' elf-symbol-id='to_clx_launch_set_arguments'/>
<var-decl name='to_clx_launch_set_collector' type-id='type-id-889' mangled-name='to_clx_launch_set_collector' visibility='default' elf-symbol-id='to_clx_launch_set_collector'/>
<var-decl name='to_clx_launch_set_event' type-id='type-id-887' mangled-name='to_clx_launch_set_event' visibility='default' elf-symbol-id='to_clx_launch_set_event'/>
<var-decl name='to_clx_launch_set_global_size' type-id='type-id-895' mangled-name='to_clx_launch_set_global_size' visibility='default' elf-symbol-id='to_clx_launch_set_global_size'/>
<var-decl name='to_clx_launch_set_local_size' type-id='type-id-895' mangled-name='to_clx_launch_set_local_size' visibility='default' elf-symbol-id='to_clx_launch_set_local_size'/>
<var-decl name='to_clx_launch_set_offset' type-id='type-id-895' mangled-name='to_clx_launch_set_offset' visibility='default' elf-symbol-id='to_clx_launch_set_offset'/>
<var-decl name='to_clx_launch_set_wait_list' type-id='type-id-889' mangled-name='to_clx_launch_set_wait_list' visibility='default' elf-symbol-id='to_clx_launch_set_wait_list'/>
<var-decl name='to_clx_local_memory_get_declaration' type-id='type-id-602' mangled-name='to_clx_local_memory_get_declaration' visibility='default' elf-symbol-id='to_clx_local_memory_get_declaration'/>
<var-decl name='to_clx_local_memory_get_type' type-id='type-id-671' mangled-name='to_clx_local_memory_get_type' visibility='default' elf-symbol-id='to_clx_local_memory_get_type'/>
<var-decl name='to_clx_local_memory_new' type-id='type-id-403' mangled-name='to_clx_local_memory_new' visibility='default' elf-symbol-id='to_clx_local_memory_new'/>
<var-decl name='to_clx_local_memory_ref' type-id='type-id-401' mangled-name='to_clx_local_memory_ref' visibility='default' elf-symbol-id='to_clx_local_memory_ref'/>
<var-decl name='to_clx_local_memory_unref' type-id='type-id-897' mangled-name='to_clx_local_memory_unref' visibility='default' elf-symbol-id='to_clx_local_memory_unref'/>
<var-decl name='to_clx_memory_copy' type-id='type-id-335' mangled-name='to_clx_memory_copy' visibility='default' elf-symbol-id='to_clx_memory_copy'/>
<var-decl name='to_clx_memory_copy_region' type-id='type-id-339' mangled-name='to_clx_memory_copy_region' visibility='default' elf-symbol-id='to_clx_memory_copy_region'/>
<var-decl name='to_clx_memory_fill' type-id='type-id-337' mangled-name='to_clx_memory_fill' visibility='default' elf-symbol-id='to_clx_memory_fill'/>
<var-decl name='to_clx_memory_fill_region' type-id='type-id-341' mangled-name='to_clx_memory_fill_region' visibility='default' elf-symbol-id='to_clx_memory_fill_region'/>
<var-decl name='to_clx_memory_get_cl_mem' type-id='type-id-683' mangled-name='to_clx_memory_get_cl_mem' visibility='default' elf-symbol-id='to_clx_memory_get_cl_mem'/>
<var-decl name='to_clx_memory_get_cl_owner' type-id='type-id-546' mangled-name='to_clx_memory_get_cl_owner' visibility='default' elf-symbol-id='to_clx_memory_get_cl_owner'/>
<var-decl name='to_clx_memory_get_context' type-id='type-id-300' mangled-name='to_clx_memory_get_context' visibility='default' elf-symbol-id='to_clx_memory_get_context'/>
<var-decl name='to_clx_memory_get_element_type' type-id='type-id-604' mangled-name='to_clx_memory_get_element_type' visibility='default' elf-symbol-id='to_clx_memory_get_element_type'/>
<var-decl name='to_clx_memory_get_shape' type-id='type-id-642' mangled-name='to_clx_memory_get_shape' visibility='default' elf-symbol-id='to_clx_memory_get_shape'/>
<var-decl name='to_clx_memory_get_size_bytes' type-id='type-id-789' mangled-name='to_clx_memory_get_size_bytes' visibility='default' elf-symbol-id='to_clx_memory_get_size_bytes'/>
<var-decl name='to_clx_memory_get_type' type-id='type-id-671' mangled-name='to_clx_memory_get_type' visibility='default' elf-symbol-id='to_clx_memory_get_type'/>
<var-decl name='to_clx_memory_offer_cl_owner' type-id='type-id-548' mangled-name='to_clx_memory_offer_cl_owner' visibility='default' elf-symbol-id='to_clx_memory_offer_cl_owner'/>
<var-decl name='to_clx_memory_pool_get_limit_bytes' type-id='type-id-809' mangled-name='to_clx_memory_pool_get_limit_bytes' visibility='default' elf-symbol-id='to_clx_memory_pool_get_limit_bytes'/>
<var-decl name='to_clx_memory_pool_get_statistics' type-id='type-id-416' mangled-name='to_clx_memory_pool_get_statistics' visibility='default' elf-symbol-id='to_clx_memory_pool_get_statistics'/>
<var-decl name='to_clx_memory_pool_get_type' type-id='type-id-671' mangled-name='to_clx_memory_pool_get_type' visibility='default' elf-symbol-id='to_clx_memory_pool_get_type'/>
<var-decl name='to_clx_memory_pool_set_limit_bytes' type-id='type-id-909' mangled-name='to_clx_memory_pool_set_limit_bytes' visibility='default' elf-symbol-id='to_clx_memory_pool_set_limit_bytes'/>
<var-decl name='to_clx_memory_pool_statistics_get_active_bytes' type-id='type-id-811' mangled-name='to_clx_memory_pool_statistics_get_active_bytes' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_active_bytes'/>
<var-decl name='to_clx_memory_pool_statistics_get_allocations' type-id='type-id-811' mangled-name='to_clx_memory_pool_statistics_get_allocations' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_allocations'/>
<var-decl name='to_clx_memory_pool_statistics_get_peak_bytes' type-id='type-id-811' mangled-name='to_clx_memory_pool_statistics_get_peak_bytes' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_peak_bytes'/>
<var-decl name='to_clx_memory_pool_statistics_get_pooled_bytes' type-id='type-id-811' mangled-name='to_clx_memory_pool_statistics_get_pooled_bytes' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_pooled_bytes'/>
<var-decl name='to_clx_memory_pool_statistics_get_reuses' type-id='type-id-811' mangled-name='to_clx_memory_pool_statistics_get_reuses' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_reuses'/>
<var-decl name='to_clx_memory_pool_statistics_get_type' type-id='type-id-671' mangled-name='to_clx_memory_pool_statistics_get_type' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_get_type'/>
<var-decl name='to_clx_memory_pool_statistics_ref' type-id='type-id-418' mangled-name='to_clx_memory_pool_statistics_ref' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_ref'/>
<var-decl name='to_clx_memory_pool_statistics_unref' type-id='type-id-911' mangled-name='to_clx_memory_pool_statistics_unref' visibility='default' elf-symbol-id='to_clx_memory_pool_statistics_unref'/>
<var-decl name='to_clx_memory_pool_trim' type-id='type-id-735' mangled-name='to_clx_memory_pool_trim' visibility='default' elf-symbol-id='to_clx_memory_pool_trim'/>
<var-decl name='to_clx_memory_read' type-id='type-id-259' mangled-name='to_clx_memory_read' visibility='default' elf-symbol-id='to_clx_memory_read'/>
<var-decl name='to_clx_memory_read_async' type-id='type-id-903' mangled-name='to_clx_memory_read_async' visibility='default' elf-symbol-id='to_clx_memory_read_async'/>
<var-decl name='to_clx_memory_read_finish' type-id='type-id-257' mangled-name='to_clx_memory_read_finish' visibility='default' elf-symbol-id='to_clx_memory_read_finish'/>
<var-decl name='to_clx_memory_read_into' type-id='type-id-729' mangled-name='to_clx_memory_read_into' visibility='default' elf-symbol-id='to_clx_memory_read_into'/>
<var-decl name='to_clx_memory_read_into_async' type-id='type-id-901' mangled-name='to_clx_memory_read_into_async' visibility='default' elf-symbol-id='to_clx_memory_read_into_async'/>
<var-decl name='to_clx_memory_read_into_finish' type-id='type-id-731' mangled-name='to_clx_memory_read_into_finish' visibility='default' elf-symbol-id='to_clx_memory_read_into_finish'/>
<var-decl name='to_clx_memory_read_region' type-id='type-id-261' mangled-name='to_clx_memory_read_region' visibility='default' elf-symbol-id='to_clx_memory_read_region'/>
<var-decl name='to_clx_memory_read_region_async' type-id='type-id-907' mangled-name='to_clx_memory_read_region_async' visibility='default' elf-symbol-id='to_clx_memory_read_region_async'/>
<var-decl name='to_clx_memory_read_region_finish' type-id='type-id-257' mangled-name='to_clx_memory_read_region_finish' visibility='default' elf-symbol-id='to_clx_memory_read_region_finish'/>
<var-decl name='to_clx_memory_release' type-id='type-id-899' mangled-name='to_clx_memory_release' visibility='default' elf-symbol-id='to_clx_memory_release'/>
<var-decl name='to_clx_memory_write' type-id='type-id-729' mangled-name='to_clx_memory_write' visibility='default' elf-symbol-id='to_clx_memory_write'/>
<var-decl name='to_clx_memory_write_async' type-id='type-id-901' mangled-name='to_clx_memory_write_async' visibility='default' elf-symbol-id='to_clx_memory_write_async'/>
<var-decl name='to_clx_memory_write_finish' type-id='type-id-731' mangled-name='to_clx_memory_write_finish' visibility='default' elf-symbol-id='to_clx_memory_write_finish'/>
<var-decl name='to_clx_memory_write_region' type-id='type-id-733' mangled-name='to_clx_memory_write_region' visibility='default' elf-symbol-id='to_clx_memory_write_region'/>
<var-decl name='to_clx_memory_write_region_async' type-id='type-id-905' mangled-name='to_clx_memory_write_region_async' visibility='default' elf-symbol-id='to_clx_memory_write_region_async'/>
<var-decl name='to_clx_memory_write_region_finish' type-id='type-id-731' mangled-name='to_clx_memory_write_region_finish' visibility='default' elf-symbol-id='to_clx_memory_write_region_finish'/>
<var-decl name='to_clx_optimization_get_type' type-id='type-id-671' mangled-name='to_clx_optimization_get_type' visibility='default' elf-symbol-id='to_clx_optimization_get_type'/>
<var-decl name='to_clx_parameter_get_access' type-id='type-id-649' mangled-name='to_clx_parameter_get_access' visibility='default' elf-symbol-id='to_clx_parameter_get_access'/>
<var-decl name='to_clx_parameter_get_kind' type-id='type-id-663' mangled-name='to_clx_parameter_get_kind' visibility='default' elf-symbol-id='to_clx_parameter_get_kind'/>
<var-decl name='to_clx_parameter_get_name' type-id='type-id-606' mangled-name='to_clx_parameter_get_name' visibility='default' elf-symbol-id='to_clx_parameter_get_name'/>
<var-decl name='to_clx_parameter_get_type' type-id='type-id-671' mangled-name='to_clx_parameter_get_type' visibility='default' elf-symbol-id='to_clx_parameter_get_type'/>
<var-decl name='to_clx_parameter_get_type_name' type-id='type-id-606' mangled-name='to_clx_parameter_get_type_name' visibility='default' elf-symbol-id='to_clx_parameter_get_type_name'/>
<var-decl name='to_clx_parameter_kind_get_type' type-id='type-id-671' mangled-name='to_clx_parameter_kind_get_type' visibility='default' elf-symbol-id='to_clx_parameter_kind_get_type'/>
<var-decl name='to_clx_parameter_ref' type-id='type-id-422' mangled-name='to_clx_parameter_ref' visibility='default' elf-symbol-id='to_clx_parameter_ref'/>
<var-decl name='to_clx_parameter_unref' type-id='type-id-913' mangled-name='to_clx_parameter_unref' visibility='default' elf-symbol-id='to_clx_parameter_unref'/>
<var-decl name='to_clx_pipeline_builder_add_buffer' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_add_buffer' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_buffer'/>
<var-decl name='to_clx_pipeline_builder_add_call' type-id='type-id-937' mangled-name='to_clx_pipeline_builder_add_call' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_call'/>
<var-decl name='to_clx_pipeline_builder_add_copy' type-id='type-id-943' mangled-name='to_clx_pipeline_builder_add_copy' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_copy'/>
<var-decl name='to_clx_pipeline_builder_add_dependency' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_add_dependency' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_dependency'/>
<var-decl name='to_clx_pipeline_builder_add_fill' type-id='type-id-941' mangled-name='to_clx_pipeline_builder_add_fill' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_fill'/>
<var-decl name='to_clx_pipeline_builder_add_input' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_add_input' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_input'/>
<var-decl name='to_clx_pipeline_builder_add_map' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_add_map' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_map'/>
<var-decl name='to_clx_pipeline_builder_add_output' type-id='type-id-929' mangled-name='to_clx_pipeline_builder_add_output' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_output'/>
<var-decl name='to_clx_pipeline_builder_add_pipeline' type-id='type-id-933' mangled-name='to_clx_pipeline_builder_add_pipeline' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_pipeline'/>
<var-decl name='to_clx_pipeline_builder_add_reduce' type-id='type-id-949' mangled-name='to_clx_pipeline_builder_add_reduce' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_reduce'/>
<var-decl name='to_clx_pipeline_builder_add_stage' type-id='type-id-931' mangled-name='to_clx_pipeline_builder_add_stage' visibility='default' elf-symbol-id='to_clx_pipeline_builder_add_stage'/>
<var-decl name='to_clx_pipeline_builder_begin_loop' type-id='type-id-935' mangled-name='to_clx_pipeline_builder_begin_loop' visibility='default' elf-symbol-id='to_clx_pipeline_builder_begin_loop'/>
<var-decl name='to_clx_pipeline_builder_build' type-id='type-id-430' mangled-name='to_clx_pipeline_builder_build' visibility='default' elf-symbol-id='to_clx_pipeline_builder_build'/>
<var-decl name='to_clx_pipeline_builder_build_async' type-id='type-id-925' mangled-name='to_clx_pipeline_builder_build_async' visibility='default' elf-symbol-id='to_clx_pipeline_builder_build_async'/>
<var-decl name='to_clx_pipeline_builder_build_finish' type-id='type-id-432' mangled-name='to_clx_pipeline_builder_build_finish' visibility='default' elf-symbol-id='to_clx_pipeline_builder_build_finish'/>
<var-decl name='to_clx_pipeline_builder_end_loop' type-id='type-id-923' mangled-name='to_clx_pipeline_builder_end_loop' visibility='default' elf-symbol-id='to_clx_pipeline_builder_end_loop'/>
<var-decl name='to_clx_pipeline_builder_get_type' type-id='type-id-671' mangled-name='to_clx_pipeline_builder_get_type' visibility='default' elf-symbol-id='to_clx_pipeline_builder_get_type'/>
<var-decl name='to_clx_pipeline_builder_new' type-id='type-id-441' mangled-name='to_clx_pipeline_builder_new' visibility='default' elf-symbol-id='to_clx_pipeline_builder_new'/>
<var-decl name='to_clx_pipeline_builder_set_access' type-id='type-id-945' mangled-name='to_clx_pipeline_builder_set_access' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_access'/>
<var-decl name='to_clx_pipeline_builder_set_argument' type-id='type-id-941' mangled-name='to_clx_pipeline_builder_set_argument' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_argument'/>
<var-decl name='to_clx_pipeline_builder_set_axis' type-id='type-id-947' mangled-name='to_clx_pipeline_builder_set_axis' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_axis'/>
<var-decl name='to_clx_pipeline_builder_set_default' type-id='type-id-935' mangled-name='to_clx_pipeline_builder_set_default' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_default'/>
<var-decl name='to_clx_pipeline_builder_set_local_size' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_set_local_size' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_local_size'/>
<var-decl name='to_clx_pipeline_builder_set_loop_check_first' type-id='type-id-953' mangled-name='to_clx_pipeline_builder_set_loop_check_first' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_loop_check_first'/>
<var-decl name='to_clx_pipeline_builder_set_loop_index' type-id='type-id-929' mangled-name='to_clx_pipeline_builder_set_loop_index' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_loop_index'/>
<var-decl name='to_clx_pipeline_builder_set_loop_rotate' type-id='type-id-927' mangled-name='to_clx_pipeline_builder_set_loop_rotate' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_loop_rotate'/>
<var-decl name='to_clx_pipeline_builder_set_loop_swap' type-id='type-id-939' mangled-name='to_clx_pipeline_builder_set_loop_swap' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_loop_swap'/>
<var-decl name='to_clx_pipeline_builder_set_loop_while' type-id='type-id-951' mangled-name='to_clx_pipeline_builder_set_loop_while' visibility='default' elf-symbol-id='to_clx_pipeline_builder_set_loop_while'/>
<var-decl name='to_clx_pipeline_close' type-id='type-id-741' mangled-name='to_clx_pipeline_close' visibility='default' elf-symbol-id='to_clx_pipeline_close'/>
<var-decl name='to_clx_pipeline_close_async' type-id='type-id-915' mangled-name='to_clx_pipeline_close_async' visibility='default' elf-symbol-id='to_clx_pipeline_close_async'/>
<var-decl name='to_clx_pipeline_close_finish' type-id='type-id-739' mangled-name='to_clx_pipeline_close_finish' visibility='default' elf-symbol-id='to_clx_pipeline_close_finish'/>
<var-decl name='to_clx_pipeline_execute' type-id='type-id-448' mangled-name='to_clx_pipeline_execute' visibility='default' elf-symbol-id='to_clx_pipeline_execute'/>
<var-decl name='to_clx_pipeline_execute_async' type-id='type-id-917' mangled-name='to_clx_pipeline_execute_async' visibility='default' elf-symbol-id='to_clx_pipeline_execute_async'/>
<var-decl name='to_clx_pipeline_execute_finish' type-id='type-id-446' mangled-name='to_clx_pipeline_execute_finish' visibility='default' elf-symbol-id='to_clx_pipeline_execute_finish'/>
<var-decl name='to_clx_pipeline_execute_region' type-id='type-id-450' mangled-name='to_clx_pipeline_execute_region' visibility='default' elf-symbol-id='to_clx_pipeline_execute_region'/>
<var-decl name='to_clx_pipeline_execute_region_async' type-id='type-id-919' mangled-name='to_clx_pipeline_execute_region_async' visibility='default' elf-symbol-id='to_clx_pipeline_execute_region_async'/>
<var-decl name='to_clx_pipeline_execute_region_finish' type-id='type-id-446' mangled-name='to_clx_pipeline_execute_region_finish' visibility='default' elf-symbol-id='to_clx_pipeline_execute_region_finish'/>
<var-decl name='to_clx_pipeline_explain' type-id='type-id-379' mangled-name='to_clx_pipeline_explain' visibility='default' elf-symbol-id='to_clx_pipeline_explain'/>
<var-decl name='to_clx_pipeline_explain_async' type-id='type-id-917' mangled-name='to_clx_pipeline_explain_async' visibility='default' elf-symbol-id='to_clx_pipeline_explain_async'/>
<var-decl name='to_clx_pipeline_explain_finish' type-id='type-id-377' mangled-name='to_clx_pipeline_explain_finish' visibility='default' elf-symbol-id='to_clx_pipeline_explain_finish'/>
<var-decl name='to_clx_pipeline_get_engine' type-id='type-id-362' mangled-name='to_clx_pipeline_get_engine' visibility='default' elf-symbol-id='to_clx_pipeline_get_engine'/>
<var-decl name='to_clx_pipeline_get_fusion' type-id='type-id-737' mangled-name='to_clx_pipeline_get_fusion' visibility='default' elf-symbol-id='to_clx_pipeline_get_fusion'/>
<var-decl name='to_clx_pipeline_get_name' type-id='type-id-608' mangled-name='to_clx_pipeline_get_name' visibility='default' elf-symbol-id='to_clx_pipeline_get_name'/>
<var-decl name='to_clx_pipeline_get_profiling' type-id='type-id-737' mangled-name='to_clx_pipeline_get_profiling' visibility='default' elf-symbol-id='to_clx_pipeline_get_profiling'/>
<var-decl name='to_clx_pipeline_get_statistics' type-id='type-id-459' mangled-name='to_clx_pipeline_get_statistics' visibility='default' elf-symbol-id='to_clx_pipeline_get_statistics'/>
<var-decl name='to_clx_pipeline_get_type' type-id='type-id-671' mangled-name='to_clx_pipeline_get_type' visibility='default' elf-symbol-id='to_clx_pipeline_get_type'/>
<var-decl name='to_clx_pipeline_list_inputs' type-id='type-id-560' mangled-name='to_clx_pipeline_list_inputs' visibility='default' elf-symbol-id='to_clx_pipeline_list_inputs'/>
<var-decl name='to_clx_pipeline_list_outputs' type-id='type-id-560' mangled-name='to_clx_pipeline_list_outputs' visibility='default' elf-symbol-id='to_clx_pipeline_list_outputs'/>
<var-decl name='to_clx_pipeline_new_from_file' type-id='type-id-426' mangled-name='to_clx_pipeline_new_from_file' visibility='default' elf-symbol-id='to_clx_pipeline_new_from_file'/>
<var-decl name='to_clx_pipeline_new_from_file_async' type-id='type-id-877' mangled-name='to_clx_pipeline_new_from_file_async' visibility='default' elf-symbol-id='to_clx_pipeline_new_from_file_async'/>
<var-decl name='to_clx_pipeline_new_from_file_finish' type-id='type-id-438' mangled-name='to_clx_pipeline_new_from_file_finish' visibility='default' elf-symbol-id='to_clx_pipeline_new_from_file_finish'/>
<var-decl name='to_clx_pipeline_result_get_array' type-id='type-id-265' mangled-name='to_clx_pipeline_result_get_array' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_array'/>
<var-decl name='to_clx_pipeline_result_get_array_async' type-id='type-id-957' mangled-name='to_clx_pipeline_result_get_array_async' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_array_async'/>
<var-decl name='to_clx_pipeline_result_get_array_finish' type-id='type-id-263' mangled-name='to_clx_pipeline_result_get_array_finish' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_array_finish'/>
<var-decl name='to_clx_pipeline_result_get_duration_ns' type-id='type-id-779' mangled-name='to_clx_pipeline_result_get_duration_ns' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_duration_ns'/>
<var-decl name='to_clx_pipeline_result_get_launches' type-id='type-id-813' mangled-name='to_clx_pipeline_result_get_launches' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_launches'/>
<var-decl name='to_clx_pipeline_result_get_output' type-id='type-id-406' mangled-name='to_clx_pipeline_result_get_output' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_output'/>
<var-decl name='to_clx_pipeline_result_get_output_names' type-id='type-id-628' mangled-name='to_clx_pipeline_result_get_output_names' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_output_names'/>
<var-decl name='to_clx_pipeline_result_get_peak_bytes' type-id='type-id-813' mangled-name='to_clx_pipeline_result_get_peak_bytes' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_peak_bytes'/>
<var-decl name='to_clx_pipeline_result_get_stage' type-id='type-id-507' mangled-name='to_clx_pipeline_result_get_stage' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_stage'/>
<var-decl name='to_clx_pipeline_result_get_strips' type-id='type-id-813' mangled-name='to_clx_pipeline_result_get_strips' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_strips'/>
<var-decl name='to_clx_pipeline_result_get_type' type-id='type-id-671' mangled-name='to_clx_pipeline_result_get_type' visibility='default' elf-symbol-id='to_clx_pipeline_result_get_type'/>
<var-decl name='to_clx_pipeline_result_list_fusions' type-id='type-id-562' mangled-name='to_clx_pipeline_result_list_fusions' visibility='default' elf-symbol-id='to_clx_pipeline_result_list_fusions'/>
<var-decl name='to_clx_pipeline_result_list_stages' type-id='type-id-562' mangled-name='to_clx_pipeline_result_list_stages' visibility='default' elf-symbol-id='to_clx_pipeline_result_list_stages'/>
<var-decl name='to_clx_pipeline_result_ref' type-id='type-id-452' mangled-name='to_clx_pipeline_result_ref' visibility='default' elf-symbol-id='to_clx_pipeline_result_ref'/>
<var-decl name='to_clx_pipeline_result_unref' type-id='type-id-955' mangled-name='to_clx_pipeline_result_unref' visibility='default' elf-symbol-id='to_clx_pipeline_result_unref'/>
<var-decl name='to_clx_pipeline_set_fusion' type-id='type-id-921' mangled-name='to_clx_pipeline_set_fusion' visibility='default' elf-symbol-id='to_clx_pipeline_set_fusion'/>
<var-decl name='to_clx_pipeline_set_profiling' type-id='type-id-921' mangled-name='to_clx_pipeline_set_profiling' visibility='default' elf-symbol-id='to_clx_pipeline_set_profiling'/>
<var-decl name='to_clx_pipeline_statistics_get_fusions_applied' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_fusions_applied' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_fusions_applied'/>
<var-decl name='to_clx_pipeline_statistics_get_fusions_found' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_fusions_found' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_fusions_found'/>
<var-decl name='to_clx_pipeline_statistics_get_plans' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_plans' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_plans'/>
<var-decl name='to_clx_pipeline_statistics_get_reused_bytes' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_reused_bytes' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_reused_bytes'/>
<var-decl name='to_clx_pipeline_statistics_get_runs' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_runs' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_runs'/>
<var-decl name='to_clx_pipeline_statistics_get_runs_in_flight' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_runs_in_flight' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_runs_in_flight'/>
<var-decl name='to_clx_pipeline_statistics_get_stages_run' type-id='type-id-815' mangled-name='to_clx_pipeline_statistics_get_stages_run' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_stages_run'/>
<var-decl name='to_clx_pipeline_statistics_get_type' type-id='type-id-671' mangled-name='to_clx_pipeline_statistics_get_type' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_get_type'/>
<var-decl name='to_clx_pipeline_statistics_ref' type-id='type-id-461' mangled-name='to_clx_pipeline_statistics_ref' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_ref'/>
<var-decl name='to_clx_pipeline_statistics_unref' type-id='type-id-959' mangled-name='to_clx_pipeline_statistics_unref' visibility='default' elf-symbol-id='to_clx_pipeline_statistics_unref'/>
<var-decl name='to_clx_pipeline_tune' type-id='type-id-743' mangled-name='to_clx_pipeline_tune' visibility='default' elf-symbol-id='to_clx_pipeline_tune'/>
<var-decl name='to_clx_pipeline_tune_async' type-id='type-id-917' mangled-name='to_clx_pipeline_tune_async' visibility='default' elf-symbol-id='to_clx_pipeline_tune_async'/>
<var-decl name='to_clx_pipeline_tune_finish' type-id='type-id-739' mangled-name='to_clx_pipeline_tune_finish' visibility='default' elf-symbol-id='to_clx_pipeline_tune_finish'/>
<var-decl name='to_clx_pipeline_with_outputs' type-id='type-id-428' mangled-name='to_clx_pipeline_with_outputs' visibility='default' elf-symbol-id='to_clx_pipeline_with_outputs'/>
<var-decl name='to_clx_port_get_declaration' type-id='type-id-610' mangled-name='to_clx_port_get_declaration' visibility='default' elf-symbol-id='to_clx_port_get_declaration'/>
<var-decl name='to_clx_port_get_default' type-id='type-id-587' mangled-name='to_clx_port_get_default' visibility='default' elf-symbol-id='to_clx_port_get_default'/>
<var-decl name='to_clx_port_get_element_type' type-id='type-id-610' mangled-name='to_clx_port_get_element_type' visibility='default' elf-symbol-id='to_clx_port_get_element_type'/>
<var-decl name='to_clx_port_get_kind' type-id='type-id-665' mangled-name='to_clx_port_get_kind' visibility='default' elf-symbol-id='to_clx_port_get_kind'/>
<var-decl name='to_clx_port_get_n_axes' type-id='type-id-795' mangled-name='to_clx_port_get_n_axes' visibility='default' elf-symbol-id='to_clx_port_get_n_axes'/>
<var-decl name='to_clx_port_get_name' type-id='type-id-610' mangled-name='to_clx_port_get_name' visibility='default' elf-symbol-id='to_clx_port_get_name'/>
<var-decl name='to_clx_port_get_type' type-id='type-id-671' mangled-name='to_clx_port_get_type' visibility='default' elf-symbol-id='to_clx_port_get_type'/>
<var-decl name='to_clx_port_has_default' type-id='type-id-745' mangled-name='to_clx_port_has_default' visibility='default' elf-symbol-id='to_clx_port_has_default'/>
<var-decl name='to_clx_port_kind_get_type' type-id='type-id-671' mangled-name='to_clx_port_kind_get_type' visibility='default' elf-symbol-id='to_clx_port_kind_get_type'/>
<var-decl name='to_clx_port_ref' type-id='type-id-464' mangled-name='to_clx_port_ref' visibility='default' elf-symbol-id='to_clx_port_ref'/>
<var-decl name='to_clx_port_unref' type-id='type-id-961' mangled-name='to_clx_port_unref' visibility='default' elf-symbol-id='to_clx_port_unref'/>
<var-decl name='to_clx_preview_bind_input' type-id='type-id-753' mangled-name='to_clx_preview_bind_input' visibility='default' elf-symbol-id='to_clx_preview_bind_input'/>
<var-decl name='to_clx_preview_close' type-id='type-id-751' mangled-name='to_clx_preview_close' visibility='default' elf-symbol-id='to_clx_preview_close'/>
<var-decl name='to_clx_preview_close_async' type-id='type-id-963' mangled-name='to_clx_preview_close_async' visibility='default' elf-symbol-id='to_clx_preview_close_async'/>
<var-decl name='to_clx_preview_close_finish' type-id='type-id-749' mangled-name='to_clx_preview_close_finish' visibility='default' elf-symbol-id='to_clx_preview_close_finish'/>
<var-decl name='to_clx_preview_get_array' type-id='type-id-267' mangled-name='to_clx_preview_get_array' visibility='default' elf-symbol-id='to_clx_preview_get_array'/>
<var-decl name='to_clx_preview_get_busy' type-id='type-id-747' mangled-name='to_clx_preview_get_busy' visibility='default' elf-symbol-id='to_clx_preview_get_busy'/>
<var-decl name='to_clx_preview_get_max_kept_bytes' type-id='type-id-817' mangled-name='to_clx_preview_get_max_kept_bytes' visibility='default' elf-symbol-id='to_clx_preview_get_max_kept_bytes'/>
<var-decl name='to_clx_preview_get_origin' type-id='type-id-644' mangled-name='to_clx_preview_get_origin' visibility='default' elf-symbol-id='to_clx_preview_get_origin'/>
<var-decl name='to_clx_preview_get_output' type-id='type-id-612' mangled-name='to_clx_preview_get_output' visibility='default' elf-symbol-id='to_clx_preview_get_output'/>
<var-decl name='to_clx_preview_get_pipeline' type-id='type-id-434' mangled-name='to_clx_preview_get_pipeline' visibility='default' elf-symbol-id='to_clx_preview_get_pipeline'/>
<var-decl name='to_clx_preview_get_result' type-id='type-id-454' mangled-name='to_clx_preview_get_result' visibility='default' elf-symbol-id='to_clx_preview_get_result'/>
<var-decl name='to_clx_preview_get_type' type-id='type-id-671' mangled-name='to_clx_preview_get_type' visibility='default' elf-symbol-id='to_clx_preview_get_type'/>
<var-decl name='to_clx_preview_new' type-id='type-id-468' mangled-name='to_clx_preview_new' visibility='default' elf-symbol-id='to_clx_preview_new'/>
<var-decl name='to_clx_preview_set_input' type-id='type-id-755' mangled-name='to_clx_preview_set_input' visibility='default' elf-symbol-id='to_clx_preview_set_input'/>
<var-decl name='to_clx_preview_set_max_kept_bytes' type-id='type-id-965' mangled-name='to_clx_preview_set_max_kept_bytes' visibility='default' elf-symbol-id='to_clx_preview_set_max_kept_bytes'/>
<var-decl name='to_clx_preview_set_region' type-id='type-id-757' mangled-name='to_clx_preview_set_region' visibility='default' elf-symbol-id='to_clx_preview_set_region'/>
<var-decl name='to_clx_profiler_get_type' type-id='type-id-671' mangled-name='to_clx_profiler_get_type' visibility='default' elf-symbol-id='to_clx_profiler_get_type'/>
<var-decl name='to_clx_profiler_is_recording' type-id='type-id-759' mangled-name='to_clx_profiler_is_recording' visibility='default' elf-symbol-id='to_clx_profiler_is_recording'/>
<var-decl name='to_clx_profiler_start' type-id='type-id-761' mangled-name='to_clx_profiler_start' visibility='default' elf-symbol-id='to_clx_profiler_start'/>
<var-decl name='to_clx_profiler_stop' type-id='type-id-496' mangled-name='to_clx_profiler_stop' visibility='default' elf-symbol-id='to_clx_profiler_stop'/>
<var-decl name='to_clx_profiler_stop_async' type-id='type-id-967' mangled-name='to_clx_profiler_stop_async' visibility='default' elf-symbol-id='to_clx_profiler_stop_async'/>
<var-decl name='to_clx_profiler_stop_finish' type-id='type-id-494' mangled-name='to_clx_profiler_stop_finish' visibility='default' elf-symbol-id='to_clx_profiler_stop_finish'/>
<var-decl name='to_clx_program_cache_statistics_get_disk_hits' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_disk_hits' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_disk_hits'/>
<var-decl name='to_clx_program_cache_statistics_get_failed_writes' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_failed_writes' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_failed_writes'/>
<var-decl name='to_clx_program_cache_statistics_get_memory_hits' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_memory_hits' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_memory_hits'/>
<var-decl name='to_clx_program_cache_statistics_get_misses' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_misses' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_misses'/>
<var-decl name='to_clx_program_cache_statistics_get_rejected' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_rejected' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_rejected'/>
<var-decl name='to_clx_program_cache_statistics_get_type' type-id='type-id-671' mangled-name='to_clx_program_cache_statistics_get_type' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_type'/>
<var-decl name='to_clx_program_cache_statistics_get_writes' type-id='type-id-819' mangled-name='to_clx_program_cache_statistics_get_writes' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_get_writes'/>
<var-decl name='to_clx_program_cache_statistics_ref' type-id='type-id-485' mangled-name='to_clx_program_cache_statistics_ref' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_ref'/>
<var-decl name='to_clx_program_cache_statistics_unref' type-id='type-id-969' mangled-name='to_clx_program_cache_statistics_unref' visibility='default' elf-symbol-id='to_clx_program_cache_statistics_unref'/>
<var-decl name='to_clx_program_get_build_duration_ns' type-id='type-id-781' mangled-name='to_clx_program_get_build_duration_ns' visibility='default' elf-symbol-id='to_clx_program_get_build_duration_ns'/>
<var-decl name='to_clx_program_get_build_log' type-id='type-id-614' mangled-name='to_clx_program_get_build_log' visibility='default' elf-symbol-id='to_clx_program_get_build_log'/>
<var-decl name='to_clx_program_get_kernel' type-id='type-id-393' mangled-name='to_clx_program_get_kernel' visibility='default' elf-symbol-id='to_clx_program_get_kernel'/>
<var-decl name='to_clx_program_get_kernel_names' type-id='type-id-630' mangled-name='to_clx_program_get_kernel_names' visibility='default' elf-symbol-id='to_clx_program_get_kernel_names'/>
<var-decl name='to_clx_program_get_type' type-id='type-id-671' mangled-name='to_clx_program_get_type' visibility='default' elf-symbol-id='to_clx_program_get_type'/>
<var-decl name='to_clx_program_new_from_file' type-id='type-id-476' mangled-name='to_clx_program_new_from_file' visibility='default' elf-symbol-id='to_clx_program_new_from_file'/>
<var-decl name='to_clx_program_new_from_file_async' type-id='type-id-849' mangled-name='to_clx_program_new_from_file_async' visibility='default' elf-symbol-id='to_clx_program_new_from_file_async'/>
<var-decl name='to_clx_program_new_from_file_finish' type-id='type-id-480' mangled-name='to_clx_program_new_from_file_finish' visibility='default' elf-symbol-id='to_clx_program_new_from_file_finish'/>
<var-decl name='to_clx_program_new_from_source' type-id='type-id-478' mangled-name='to_clx_program_new_from_source' visibility='default' elf-symbol-id='to_clx_program_new_from_source'/>
<var-decl name='to_clx_program_new_from_source_async' type-id='type-id-851' mangled-name='to_clx_program_new_from_source_async' visibility='default' elf-symbol-id='to_clx_program_new_from_source_async'/>
<var-decl name='to_clx_program_new_from_source_finish' type-id='type-id-480' mangled-name='to_clx_program_new_from_source_finish' visibility='default' elf-symbol-id='to_clx_program_new_from_source_finish'/>
<var-decl name='to_clx_queue_pool_statistics_get_active' type-id='type-id-821' mangled-name='to_clx_queue_pool_statistics_get_active' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_get_active'/>
<var-decl name='to_clx_queue_pool_statistics_get_commands' type-id='type-id-821' mangled-name='to_clx_queue_pool_statistics_get_commands' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_get_commands'/>
<var-decl name='to_clx_queue_pool_statistics_get_created' type-id='type-id-821' mangled-name='to_clx_queue_pool_statistics_get_created' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_get_created'/>
<var-decl name='to_clx_queue_pool_statistics_get_reuses' type-id='type-id-821' mangled-name='to_clx_queue_pool_statistics_get_reuses' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_get_reuses'/>
<var-decl name='to_clx_queue_pool_statistics_get_type' type-id='type-id-671' mangled-name='to_clx_queue_pool_statistics_get_type' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_get_type'/>
<var-decl name='to_clx_queue_pool_statistics_ref' type-id='type-id-491' mangled-name='to_clx_queue_pool_statistics_ref' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_ref'/>
<var-decl name='to_clx_queue_pool_statistics_unref' type-id='type-id-971' mangled-name='to_clx_queue_pool_statistics_unref' visibility='default' elf-symbol-id='to_clx_queue_pool_statistics_unref'/>
<var-decl name='to_clx_recording_get_n_dropped' type-id='type-id-823' mangled-name='to_clx_recording_get_n_dropped' visibility='default' elf-symbol-id='to_clx_recording_get_n_dropped'/>
<var-decl name='to_clx_recording_get_name' type-id='type-id-616' mangled-name='to_clx_recording_get_name' visibility='default' elf-symbol-id='to_clx_recording_get_name'/>
<var-decl name='to_clx_recording_get_type' type-id='type-id-671' mangled-name='to_clx_recording_get_type' visibility='default' elf-symbol-id='to_clx_recording_get_type'/>
<var-decl name='to_clx_recording_list_timings' type-id='type-id-564' mangled-name='to_clx_recording_list_timings' visibility='default' elf-symbol-id='to_clx_recording_list_timings'/>
<var-decl name='to_clx_recording_ref' type-id='type-id-498' mangled-name='to_clx_recording_ref' visibility='default' elf-symbol-id='to_clx_recording_ref'/>
<var-decl name='to_clx_recording_to_trace_json' type-id='type-id-576' mangled-name='to_clx_recording_to_trace_json' visibility='default' elf-symbol-id='to_clx_recording_to_trace_json'/>
<var-decl name='to_clx_recording_unref' type-id='type-id-973' mangled-name='to_clx_recording_unref' visibility='default' elf-symbol-id='to_clx_recording_unref'/>
<var-decl name='to_clx_reduction_get_type' type-id='type-id-671' mangled-name='to_clx_reduction_get_type' visibility='default' elf-symbol-id='to_clx_reduction_get_type'/>
<var-decl name='to_clx_sampler_get_type' type-id='type-id-671' mangled-name='to_clx_sampler_get_type' visibility='default' elf-symbol-id='to_clx_sampler_get_type'/>
<var-decl name='to_clx_sampler_new' type-id='type-id-502' mangled-name='to_clx_sampler_new' visibility='default' elf-symbol-id='to_clx_sampler_new'/>
<var-decl name='to_clx_sampler_release' type-id='type-id-975' mangled-name='to_clx_sampler_release' visibility='default' elf-symbol-id='to_clx_sampler_release'/>
<var-decl name='to_clx_stage_kind_get_type' type-id='type-id-671' mangled-name='to_clx_stage_kind_get_type' visibility='default' elf-symbol-id='to_clx_stage_kind_get_type'/>
<var-decl name='to_clx_stage_record_get_duration_ns' type-id='type-id-783' mangled-name='to_clx_stage_record_get_duration_ns' visibility='default' elf-symbol-id='to_clx_stage_record_get_duration_ns'/>
<var-decl name='to_clx_stage_record_get_kind' type-id='type-id-667' mangled-name='to_clx_stage_record_get_kind' visibility='default' elf-symbol-id='to_clx_stage_record_get_kind'/>
<var-decl name='to_clx_stage_record_get_loop' type-id='type-id-618' mangled-name='to_clx_stage_record_get_loop' visibility='default' elf-symbol-id='to_clx_stage_record_get_loop'/>
<var-decl name='to_clx_stage_record_get_n_merged' type-id='type-id-797' mangled-name='to_clx_stage_record_get_n_merged' visibility='default' elf-symbol-id='to_clx_stage_record_get_n_merged'/>
<var-decl name='to_clx_stage_record_get_name' type-id='type-id-618' mangled-name='to_clx_stage_record_get_name' visibility='default' elf-symbol-id='to_clx_stage_record_get_name'/>
<var-decl name='to_clx_stage_record_get_queue' type-id='type-id-797' mangled-name='to_clx_stage_record_get_queue' visibility='default' elf-symbol-id='to_clx_stage_record_get_queue'/>
<var-decl name='to_clx_stage_record_get_rounds' type-id='type-id-825' mangled-name='to_clx_stage_record_get_rounds' visibility='default' elf-symbol-id='to_clx_stage_record_get_rounds'/>
<var-decl name='to_clx_stage_record_get_runs' type-id='type-id-825' mangled-name='to_clx_stage_record_get_runs' visibility='default' elf-symbol-id='to_clx_stage_record_get_runs'/>
<var-decl name='to_clx_stage_record_get_start_ns' type-id='type-id-783' mangled-name='to_clx_stage_record_get_start_ns' visibility='default' elf-symbol-id='to_clx_stage_record_get_start_ns'/>
<var-decl name='to_clx_stage_record_get_step' type-id='type-id-797' mangled-name='to_clx_stage_record_get_step' visibility='default' elf-symbol-id='to_clx_stage_record_get_step'/>
<var-decl name='to_clx_stage_record_get_type' type-id='type-id-671' mangled-name='to_clx_stage_record_get_type' visibility='default' elf-symbol-id='to_clx_stage_record_get_type'/>
<var-decl name='to_clx_stage_record_ref' type-id='type-id-509' mangled-name='to_clx_stage_record_ref' visibility='default' elf-symbol-id='to_clx_stage_record_ref'/>
<var-decl name='to_clx_stage_record_unref' type-id='type-id-977' mangled-name='to_clx_stage_record_unref' visibility='default' elf-symbol-id='to_clx_stage_record_unref'/>
<var-decl name='to_clx_stop_call_stages' type-id='type-id-831' mangled-name='to_clx_stop_call_stages' visibility='default' elf-symbol-id='to_clx_stop_call_stages'/>
<var-decl name='to_clx_stream_add_context' type-id='type-id-765' mangled-name='to_clx_stream_add_context' visibility='default' elf-symbol-id='to_clx_stream_add_context'/>
<var-decl name='to_clx_stream_add_context_async' type-id='type-id-981' mangled-name='to_clx_stream_add_context_async' visibility='default' elf-symbol-id='to_clx_stream_add_context_async'/>
<var-decl name='to_clx_stream_add_context_finish' type-id='type-id-767' mangled-name='to_clx_stream_add_context_finish' visibility='default' elf-symbol-id='to_clx_stream_add_context_finish'/>
<var-decl name='to_clx_stream_close' type-id='type-id-769' mangled-name='to_clx_stream_close' visibility='default' elf-symbol-id='to_clx_stream_close'/>
<var-decl name='to_clx_stream_close_async' type-id='type-id-983' mangled-name='to_clx_stream_close_async' visibility='default' elf-symbol-id='to_clx_stream_close_async'/>
<var-decl name='to_clx_stream_close_finish' type-id='type-id-767' mangled-name='to_clx_stream_close_finish' visibility='default' elf-symbol-id='to_clx_stream_close_finish'/>
<var-decl name='to_clx_stream_end' type-id='type-id-979' mangled-name='to_clx_stream_end' visibility='default' elf-symbol-id='to_clx_stream_end'/>
<var-decl name='to_clx_stream_get_capacity' type-id='type-id-799' mangled-name='to_clx_stream_get_capacity' visibility='default' elf-symbol-id='to_clx_stream_get_capacity'/>
<var-decl name='to_clx_stream_get_copies_inputs' type-id='type-id-763' mangled-name='to_clx_stream_get_copies_inputs' visibility='default' elf-symbol-id='to_clx_stream_get_copies_inputs'/>
<var-decl name='to_clx_stream_get_latest_only' type-id='type-id-763' mangled-name='to_clx_stream_get_latest_only' visibility='default' elf-symbol-id='to_clx_stream_get_latest_only'/>
<var-decl name='to_clx_stream_get_pipeline' type-id='type-id-436' mangled-name='to_clx_stream_get_pipeline' visibility='default' elf-symbol-id='to_clx_stream_get_pipeline'/>
<var-decl name='to_clx_stream_get_type' type-id='type-id-671' mangled-name='to_clx_stream_get_type' visibility='default' elf-symbol-id='to_clx_stream_get_type'/>
<var-decl name='to_clx_stream_is_full' type-id='type-id-763' mangled-name='to_clx_stream_is_full' visibility='default' elf-symbol-id='to_clx_stream_is_full'/>
<var-decl name='to_clx_stream_item_get_context' type-id='type-id-302' mangled-name='to_clx_stream_item_get_context' visibility='default' elf-symbol-id='to_clx_stream_item_get_context'/>
<var-decl name='to_clx_stream_item_get_index' type-id='type-id-827' mangled-name='to_clx_stream_item_get_index' visibility='default' elf-symbol-id='to_clx_stream_item_get_index'/>
<var-decl name='to_clx_stream_item_get_result' type-id='type-id-456' mangled-name='to_clx_stream_item_get_result' visibility='default' elf-symbol-id='to_clx_stream_item_get_result'/>
<var-decl name='to_clx_stream_item_get_type' type-id='type-id-671' mangled-name='to_clx_stream_item_get_type' visibility='default' elf-symbol-id='to_clx_stream_item_get_type'/>
<var-decl name='to_clx_stream_item_ref' type-id='type-id-520' mangled-name='to_clx_stream_item_ref' visibility='default' elf-symbol-id='to_clx_stream_item_ref'/>
<var-decl name='to_clx_stream_item_unref' type-id='type-id-991' mangled-name='to_clx_stream_item_unref' visibility='default' elf-symbol-id='to_clx_stream_item_unref'/>
<var-decl name='to_clx_stream_new' type-id='type-id-512' mangled-name='to_clx_stream_new' visibility='default' elf-symbol-id='to_clx_stream_new'/>
<var-decl name='to_clx_stream_pull' type-id='type-id-518' mangled-name='to_clx_stream_pull' visibility='default' elf-symbol-id='to_clx_stream_pull'/>
<var-decl name='to_clx_stream_pull_async' type-id='type-id-983' mangled-name='to_clx_stream_pull_async' visibility='default' elf-symbol-id='to_clx_stream_pull_async'/>
<var-decl name='to_clx_stream_pull_finish' type-id='type-id-516' mangled-name='to_clx_stream_pull_finish' visibility='default' elf-symbol-id='to_clx_stream_pull_finish'/>
<var-decl name='to_clx_stream_push' type-id='type-id-771' mangled-name='to_clx_stream_push' visibility='default' elf-symbol-id='to_clx_stream_push'/>
<var-decl name='to_clx_stream_push_async' type-id='type-id-985' mangled-name='to_clx_stream_push_async' visibility='default' elf-symbol-id='to_clx_stream_push_async'/>
<var-decl name='to_clx_stream_push_finish' type-id='type-id-767' mangled-name='to_clx_stream_push_finish' visibility='default' elf-symbol-id='to_clx_stream_push_finish'/>
<var-decl name='to_clx_stream_set_capacity' type-id='type-id-989' mangled-name='to_clx_stream_set_capacity' visibility='default' elf-symbol-id='to_clx_stream_set_capacity'/>
<var-decl name='to_clx_stream_set_copies_inputs' type-id='type-id-987' mangled-name='to_clx_stream_set_copies_inputs' visibility='default' elf-symbol-id='to_clx_stream_set_copies_inputs'/>
<var-decl name='to_clx_stream_set_latest_only' type-id='type-id-987' mangled-name='to_clx_stream_set_latest_only' visibility='default' elf-symbol-id='to_clx_stream_set_latest_only'/>
<var-decl name='to_clx_timing_get_activity' type-id='type-id-651' mangled-name='to_clx_timing_get_activity' visibility='default' elf-symbol-id='to_clx_timing_get_activity'/>
<var-decl name='to_clx_timing_get_count' type-id='type-id-829' mangled-name='to_clx_timing_get_count' visibility='default' elf-symbol-id='to_clx_timing_get_count'/>
<var-decl name='to_clx_timing_get_max_ns' type-id='type-id-785' mangled-name='to_clx_timing_get_max_ns' visibility='default' elf-symbol-id='to_clx_timing_get_max_ns'/>
<var-decl name='to_clx_timing_get_median_ns' type-id='type-id-785' mangled-name='to_clx_timing_get_median_ns' visibility='default' elf-symbol-id='to_clx_timing_get_median_ns'/>
<var-decl name='to_clx_timing_get_min_ns' type-id='type-id-785' mangled-name='to_clx_timing_get_min_ns' visibility='default' elf-symbol-id='to_clx_timing_get_min_ns'/>
<var-decl name='to_clx_timing_get_name' type-id='type-id-620' mangled-name='to_clx_timing_get_name' visibility='default' elf-symbol-id='to_clx_timing_get_name'/>
<var-decl name='to_clx_timing_get_p95_ns' type-id='type-id-785' mangled-name='to_clx_timing_get_p95_ns' visibility='default' elf-symbol-id='to_clx_timing_get_p95_ns'/>
<var-decl name='to_clx_timing_get_total_ns' type-id='type-id-785' mangled-name='to_clx_timing_get_total_ns' visibility='default' elf-symbol-id='to_clx_timing_get_total_ns'/>
<var-decl name='to_clx_timing_get_type' type-id='type-id-671' mangled-name='to_clx_timing_get_type' visibility='default' elf-symbol-id='to_clx_timing_get_type'/>
<var-decl name='to_clx_timing_ref' type-id='type-id-523' mangled-name='to_clx_timing_ref' visibility='default' elf-symbol-id='to_clx_timing_ref'/>
<var-decl name='to_clx_timing_unref' type-id='type-id-993' mangled-name='to_clx_timing_unref' visibility='default' elf-symbol-id='to_clx_timing_unref'/>
<var-decl name='to_clx_vector_get_type' type-id='type-id-671' mangled-name='to_clx_vector_get_type' visibility='default' elf-symbol-id='to_clx_vector_get_type'/>
<var-decl name='to_clx_vector_new' type-id='type-id-528' mangled-name='to_clx_vector_new' visibility='default' elf-symbol-id='to_clx_vector_new'/>
<var-decl name='to_clx_vector_ref' type-id='type-id-526' mangled-name='to_clx_vector_ref' visibility='default' elf-symbol-id='to_clx_vector_ref'/>
<var-decl name='to_clx_vector_to_string' type-id='type-id-578' mangled-name='to_clx_vector_to_string' visibility='default' elf-symbol-id='to_clx_vector_to_string'/>
<var-decl name='to_clx_vector_unref' type-id='type-id-995' mangled-name='to_clx_vector_unref' visibility='default' elf-symbol-id='to_clx_vector_unref'/>
<var-decl name='to_ClxAccess' type-id='type-id-248' mangled-name='to_ClxAccess' visibility='default' elf-symbol-id='to_ClxAccess'/>
<var-decl name='to_ClxActivity' type-id='type-id-249' mangled-name='to_ClxActivity' visibility='default' elf-symbol-id='to_ClxActivity'/>
<var-decl name='to_ClxAddressing' type-id='type-id-250' mangled-name='to_ClxAddressing' visibility='default' elf-symbol-id='to_ClxAddressing'/>
<var-decl name='to_ClxArray' type-id='type-id-251' mangled-name='to_ClxArray' visibility='default' elf-symbol-id='to_ClxArray'/>
<var-decl name='to_ClxBuffer' type-id='type-id-274' mangled-name='to_ClxBuffer' visibility='default' elf-symbol-id='to_ClxBuffer'/>
<var-decl name='to_ClxBufferClass' type-id='type-id-287' mangled-name='to_ClxBufferClass' visibility='default' elf-symbol-id='to_ClxBufferClass'/>
<var-decl name='to_ClxBuildOptions' type-id='type-id-288' mangled-name='to_ClxBuildOptions' visibility='default' elf-symbol-id='to_ClxBuildOptions'/>
<var-decl name='to_ClxBuildOptionsClass' type-id='type-id-291' mangled-name='to_ClxBuildOptionsClass' visibility='default' elf-symbol-id='to_ClxBuildOptionsClass'/>
<var-decl name='to_ClxCallBuffer' type-id='type-id-292' mangled-name='to_ClxCallBuffer' visibility='default' elf-symbol-id='to_ClxCallBuffer'/>
<var-decl name='to_ClxCallStageFunc' type-id='type-id-293' mangled-name='to_ClxCallStageFunc' visibility='default' elf-symbol-id='to_ClxCallStageFunc'/>
<var-decl name='to_ClxContext' type-id='type-id-294' mangled-name='to_ClxContext' visibility='default' elf-symbol-id='to_ClxContext'/>
<var-decl name='to_ClxContextClass' type-id='type-id-307' mangled-name='to_ClxContextClass' visibility='default' elf-symbol-id='to_ClxContextClass'/>
<var-decl name='to_ClxDevice' type-id='type-id-308' mangled-name='to_ClxDevice' visibility='default' elf-symbol-id='to_ClxDevice'/>
<var-decl name='to_ClxDeviceClass' type-id='type-id-315' mangled-name='to_ClxDeviceClass' visibility='default' elf-symbol-id='to_ClxDeviceClass'/>
<var-decl name='to_ClxDeviceKind' type-id='type-id-316' mangled-name='to_ClxDeviceKind' visibility='default' elf-symbol-id='to_ClxDeviceKind'/>
<var-decl name='to_ClxEnqueueClFunc' type-id='type-id-317' mangled-name='to_ClxEnqueueClFunc' visibility='default' elf-symbol-id='to_ClxEnqueueClFunc'/>
<var-decl name='to_ClxError' type-id='type-id-318' mangled-name='to_ClxError' visibility='default' elf-symbol-id='to_ClxError'/>
<var-decl name='to_ClxEvent' type-id='type-id-319' mangled-name='to_ClxEvent' visibility='default' elf-symbol-id='to_ClxEvent'/>
<var-decl name='to_ClxEventClass' type-id='type-id-342' mangled-name='to_ClxEventClass' visibility='default' elf-symbol-id='to_ClxEventClass'/>
<var-decl name='to_ClxEventKind' type-id='type-id-343' mangled-name='to_ClxEventKind' visibility='default' elf-symbol-id='to_ClxEventKind'/>
<var-decl name='to_ClxEventList' type-id='type-id-344' mangled-name='to_ClxEventList' visibility='default' elf-symbol-id='to_ClxEventList'/>
<var-decl name='to_ClxEventListClass' type-id='type-id-347' mangled-name='to_ClxEventListClass' visibility='default' elf-symbol-id='to_ClxEventListClass'/>
<var-decl name='to_ClxEventPool' type-id='type-id-348' mangled-name='to_ClxEventPool' visibility='default' elf-symbol-id='to_ClxEventPool'/>
<var-decl name='to_ClxEventPoolClass' type-id='type-id-351' mangled-name='to_ClxEventPoolClass' visibility='default' elf-symbol-id='to_ClxEventPoolClass'/>
<var-decl name='to_ClxEventPoolStatistics' type-id='type-id-352' mangled-name='to_ClxEventPoolStatistics' visibility='default' elf-symbol-id='to_ClxEventPoolStatistics'/>
<var-decl name='to_ClxEventStatus' type-id='type-id-357' mangled-name='to_ClxEventStatus' visibility='default' elf-symbol-id='to_ClxEventStatus'/>
<var-decl name='to_ClxExecutionEngine' type-id='type-id-358' mangled-name='to_ClxExecutionEngine' visibility='default' elf-symbol-id='to_ClxExecutionEngine'/>
<var-decl name='to_ClxExecutionEngineClass' type-id='type-id-363' mangled-name='to_ClxExecutionEngineClass' visibility='default' elf-symbol-id='to_ClxExecutionEngineClass'/>
<var-decl name='to_ClxExecutionResult' type-id='type-id-364' mangled-name='to_ClxExecutionResult' visibility='default' elf-symbol-id='to_ClxExecutionResult'/>
<var-decl name='to_ClxExplanation' type-id='type-id-373' mangled-name='to_ClxExplanation' visibility='default' elf-symbol-id='to_ClxExplanation'/>
<var-decl name='to_ClxFilter' type-id='type-id-380' mangled-name='to_ClxFilter' visibility='default' elf-symbol-id='to_ClxFilter'/>
<var-decl name='to_ClxFusion' type-id='type-id-381' mangled-name='to_ClxFusion' visibility='default' elf-symbol-id='to_ClxFusion'/>
<var-decl name='to_ClxImage' type-id='type-id-384' mangled-name='to_ClxImage' visibility='default' elf-symbol-id='to_ClxImage'/>
<var-decl name='to_ClxImageClass' type-id='type-id-387' mangled-name='to_ClxImageClass' visibility='default' elf-symbol-id='to_ClxImageClass'/>
<var-decl name='to_ClxImageFlags' type-id='type-id-388' mangled-name='to_ClxImageFlags' visibility='default' elf-symbol-id='to_ClxImageFlags'/>
<var-decl name='to_ClxKernel' type-id='type-id-389' mangled-name='to_ClxKernel' visibility='default' elf-symbol-id='to_ClxKernel'/>
<var-decl name='to_ClxKernelClass' type-id='type-id-394' mangled-name='to_ClxKernelClass' visibility='default' elf-symbol-id='to_ClxKernelClass'/>
<var-decl name='to_ClxLaunch' type-id='type-id-395' mangled-name='to_ClxLaunch' visibility='default' elf-symbol-id='to_ClxLaunch'/>
<var-decl name='to_ClxLaunchClass' type-id='type-id-398' mangled-name='to_ClxLaunchClass' visibility='default' elf-symbol-id='to_ClxLaunchClass'/>
<var-decl name='to_ClxLocalMemory' type-id='type-id-399' mangled-name='to_ClxLocalMemory' visibility='default' elf-symbol-id='to_ClxLocalMemory'/>
<var-decl name='to_ClxMemory' type-id='type-id-404' mangled-name='to_ClxMemory' visibility='default' elf-symbol-id='to_ClxMemory'/>
<var-decl name='to_ClxMemoryClass' type-id='type-id-409' mangled-name='to_ClxMemoryClass' visibility='default' elf-symbol-id='to_ClxMemoryClass'/>
<var-decl name='to_ClxMemoryPool' type-id='type-id-410' mangled-name='to_ClxMemoryPool' visibility='default' elf-symbol-id='to_ClxMemoryPool'/>
<var-decl name='to_ClxMemoryPoolClass' type-id='type-id-413' mangled-name='to_ClxMemoryPoolClass' visibility='default' elf-symbol-id='to_ClxMemoryPoolClass'/>
<var-decl name='to_ClxMemoryPoolStatistics' type-id='type-id-414' mangled-name='to_ClxMemoryPoolStatistics' visibility='default' elf-symbol-id='to_ClxMemoryPoolStatistics'/>
<var-decl name='to_ClxOptimization' type-id='type-id-419' mangled-name='to_ClxOptimization' visibility='default' elf-symbol-id='to_ClxOptimization'/>
<var-decl name='to_ClxParameter' type-id='type-id-420' mangled-name='to_ClxParameter' visibility='default' elf-symbol-id='to_ClxParameter'/>
<var-decl name='to_ClxParameterKind' type-id='type-id-423' mangled-name='to_ClxParameterKind' visibility='default' elf-symbol-id='to_ClxParameterKind'/>
<var-decl name='to_ClxPipeline' type-id='type-id-424' mangled-name='to_ClxPipeline' visibility='default' elf-symbol-id='to_ClxPipeline'/>
<var-decl name='to_ClxPipelineBuilder' type-id='type-id-439' mangled-name='to_ClxPipelineBuilder' visibility='default' elf-symbol-id='to_ClxPipelineBuilder'/>
<var-decl name='to_ClxPipelineBuilderClass' type-id='type-id-442' mangled-name='to_ClxPipelineBuilderClass' visibility='default' elf-symbol-id='to_ClxPipelineBuilderClass'/>
<var-decl name='to_ClxPipelineClass' type-id='type-id-443' mangled-name='to_ClxPipelineClass' visibility='default' elf-symbol-id='to_ClxPipelineClass'/>
<var-decl name='to_ClxPipelineResult' type-id='type-id-444' mangled-name='to_ClxPipelineResult' visibility='default' elf-symbol-id='to_ClxPipelineResult'/>
<var-decl name='to_ClxPipelineStatistics' type-id='type-id-457' mangled-name='to_ClxPipelineStatistics' visibility='default' elf-symbol-id='to_ClxPipelineStatistics'/>
<var-decl name='to_ClxPort' type-id='type-id-462' mangled-name='to_ClxPort' visibility='default' elf-symbol-id='to_ClxPort'/>
<var-decl name='to_ClxPortKind' type-id='type-id-465' mangled-name='to_ClxPortKind' visibility='default' elf-symbol-id='to_ClxPortKind'/>
<var-decl name='to_ClxPreview' type-id='type-id-466' mangled-name='to_ClxPreview' visibility='default' elf-symbol-id='to_ClxPreview'/>
<var-decl name='to_ClxPreviewClass' type-id='type-id-469' mangled-name='to_ClxPreviewClass' visibility='default' elf-symbol-id='to_ClxPreviewClass'/>
<var-decl name='to_ClxProfiler' type-id='type-id-470' mangled-name='to_ClxProfiler' visibility='default' elf-symbol-id='to_ClxProfiler'/>
<var-decl name='to_ClxProfilerClass' type-id='type-id-473' mangled-name='to_ClxProfilerClass' visibility='default' elf-symbol-id='to_ClxProfilerClass'/>
<var-decl name='to_ClxProgram' type-id='type-id-474' mangled-name='to_ClxProgram' visibility='default' elf-symbol-id='to_ClxProgram'/>
<var-decl name='to_ClxProgramCacheStatistics' type-id='type-id-481' mangled-name='to_ClxProgramCacheStatistics' visibility='default' elf-symbol-id='to_ClxProgramCacheStatistics'/>
<var-decl name='to_ClxProgramClass' type-id='type-id-486' mangled-name='to_ClxProgramClass' visibility='default' elf-symbol-id='to_ClxProgramClass'/>
<var-decl name='to_ClxQueuePoolStatistics' type-id='type-id-487' mangled-name='to_ClxQueuePoolStatistics' visibility='default' elf-symbol-id='to_ClxQueuePoolStatistics'/>
<var-decl name='to_ClxRecording' type-id='type-id-492' mangled-name='to_ClxRecording' visibility='default' elf-symbol-id='to_ClxRecording'/>
<var-decl name='to_ClxReduction' type-id='type-id-499' mangled-name='to_ClxReduction' visibility='default' elf-symbol-id='to_ClxReduction'/>
<var-decl name='to_ClxSampler' type-id='type-id-500' mangled-name='to_ClxSampler' visibility='default' elf-symbol-id='to_ClxSampler'/>
<var-decl name='to_ClxSamplerClass' type-id='type-id-503' mangled-name='to_ClxSamplerClass' visibility='default' elf-symbol-id='to_ClxSamplerClass'/>
<var-decl name='to_ClxStageKind' type-id='type-id-504' mangled-name='to_ClxStageKind' visibility='default' elf-symbol-id='to_ClxStageKind'/>
<var-decl name='to_ClxStageRecord' type-id='type-id-505' mangled-name='to_ClxStageRecord' visibility='default' elf-symbol-id='to_ClxStageRecord'/>
<var-decl name='to_ClxStream' type-id='type-id-510' mangled-name='to_ClxStream' visibility='default' elf-symbol-id='to_ClxStream'/>
<var-decl name='to_ClxStreamClass' type-id='type-id-513' mangled-name='to_ClxStreamClass' visibility='default' elf-symbol-id='to_ClxStreamClass'/>
<var-decl name='to_ClxStreamItem' type-id='type-id-514' mangled-name='to_ClxStreamItem' visibility='default' elf-symbol-id='to_ClxStreamItem'/>
<var-decl name='to_ClxTiming' type-id='type-id-521' mangled-name='to_ClxTiming' visibility='default' elf-symbol-id='to_ClxTiming'/>
<var-decl name='to_ClxVector' type-id='type-id-524' mangled-name='to_ClxVector' visibility='default' elf-symbol-id='to_ClxVector'/>
<function-type size-in-bits='64' id='type-id-252'>
<parameter type-id='type-id-251'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-254'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-256'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-258'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-260'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-262'>
<parameter type-id='type-id-444'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-264'>
<parameter type-id='type-id-444'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-266'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-268'>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-270'>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-530'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-272'>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-530'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-251'/>
</function-type>
<function-type size-in-bits='64' id='type-id-275'>
<parameter type-id='type-id-274'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-277'>
<parameter type-id='type-id-274'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-279'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-283'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-52'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-281'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-285'>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-274'/>
</function-type>
<function-type size-in-bits='64' id='type-id-289'>
<return type-id='type-id-288'/>
</function-type>
<function-type size-in-bits='64' id='type-id-295'>
<parameter type-id='type-id-308'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-297'>
<parameter type-id='type-id-358'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-299'>
<parameter type-id='type-id-404'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-301'>
<parameter type-id='type-id-514'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-303'>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-305'>
<parameter type-id='type-id-229'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-294'/>
</function-type>
<function-type size-in-bits='64' id='type-id-309'>
<parameter type-id='type-id-294'/>
<return type-id='type-id-308'/>
</function-type>
<function-type size-in-bits='64' id='type-id-311'>
<parameter type-id='type-id-539'/>
<return type-id='type-id-308'/>
</function-type>
<function-type size-in-bits='64' id='type-id-313'>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-308'/>
</function-type>
<function-type size-in-bits='64' id='type-id-320'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-408'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-137'/>
<parameter type-id='type-id-39'/>
<parameter type-id='type-id-216'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-322'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-235'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-324'>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-326'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-328'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-18'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-330'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-389'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-332'>
<parameter type-id='type-id-364'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-334'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-336'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-338'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-340'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-319'/>
</function-type>
<function-type size-in-bits='64' id='type-id-345'>
<parameter type-id='type-id-100'/>
<return type-id='type-id-344'/>
</function-type>
<function-type size-in-bits='64' id='type-id-349'>
<parameter type-id='type-id-294'/>
<return type-id='type-id-348'/>
</function-type>
<function-type size-in-bits='64' id='type-id-353'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-352'/>
</function-type>
<function-type size-in-bits='64' id='type-id-355'>
<parameter type-id='type-id-352'/>
<return type-id='type-id-352'/>
</function-type>
<function-type size-in-bits='64' id='type-id-359'>
<parameter type-id='type-id-294'/>
<return type-id='type-id-358'/>
</function-type>
<function-type size-in-bits='64' id='type-id-361'>
<parameter type-id='type-id-424'/>
<return type-id='type-id-358'/>
</function-type>
<function-type size-in-bits='64' id='type-id-365'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-389'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-364'/>
</function-type>
<function-type size-in-bits='64' id='type-id-367'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-364'/>
</function-type>
<function-type size-in-bits='64' id='type-id-369'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-364'/>
</function-type>
<function-type size-in-bits='64' id='type-id-371'>
<parameter type-id='type-id-364'/>
<return type-id='type-id-364'/>
</function-type>
<function-type size-in-bits='64' id='type-id-374'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-373'/>
</function-type>
<function-type size-in-bits='64' id='type-id-376'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-373'/>
</function-type>
<function-type size-in-bits='64' id='type-id-378'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-373'/>
</function-type>
<function-type size-in-bits='64' id='type-id-382'>
<parameter type-id='type-id-381'/>
<return type-id='type-id-381'/>
</function-type>
<function-type size-in-bits='64' id='type-id-385'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-24'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-384'/>
</function-type>
<function-type size-in-bits='64' id='type-id-390'>
<parameter type-id='type-id-395'/>
<return type-id='type-id-389'/>
</function-type>
<function-type size-in-bits='64' id='type-id-392'>
<parameter type-id='type-id-474'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-389'/>
</function-type>
<function-type size-in-bits='64' id='type-id-396'>
<parameter type-id='type-id-389'/>
<return type-id='type-id-395'/>
</function-type>
<function-type size-in-bits='64' id='type-id-400'>
<parameter type-id='type-id-399'/>
<return type-id='type-id-399'/>
</function-type>
<function-type size-in-bits='64' id='type-id-402'>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-399'/>
</function-type>
<function-type size-in-bits='64' id='type-id-405'>
<parameter type-id='type-id-444'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-404'/>
</function-type>
<function-type size-in-bits='64' id='type-id-411'>
<parameter type-id='type-id-294'/>
<return type-id='type-id-410'/>
</function-type>
<function-type size-in-bits='64' id='type-id-415'>
<parameter type-id='type-id-410'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-414'/>
</function-type>
<function-type size-in-bits='64' id='type-id-417'>
<parameter type-id='type-id-414'/>
<return type-id='type-id-414'/>
</function-type>
<function-type size-in-bits='64' id='type-id-421'>
<parameter type-id='type-id-420'/>
<return type-id='type-id-420'/>
</function-type>
<function-type size-in-bits='64' id='type-id-425'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-540'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-427'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-624'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-429'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-431'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-433'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-435'>
<parameter type-id='type-id-510'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-437'>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-424'/>
</function-type>
<function-type size-in-bits='64' id='type-id-440'>
<parameter type-id='type-id-53'/>
<return type-id='type-id-439'/>
</function-type>
<function-type size-in-bits='64' id='type-id-445'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-447'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-449'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-451'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-453'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-455'>
<parameter type-id='type-id-514'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-444'/>
</function-type>
<function-type size-in-bits='64' id='type-id-458'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-457'/>
</function-type>
<function-type size-in-bits='64' id='type-id-460'>
<parameter type-id='type-id-457'/>
<return type-id='type-id-457'/>
</function-type>
<function-type size-in-bits='64' id='type-id-463'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-462'/>
</function-type>
<function-type size-in-bits='64' id='type-id-467'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-466'/>
</function-type>
<function-type size-in-bits='64' id='type-id-471'>
<parameter type-id='type-id-294'/>
<return type-id='type-id-470'/>
</function-type>
<function-type size-in-bits='64' id='type-id-475'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-540'/>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-474'/>
</function-type>
<function-type size-in-bits='64' id='type-id-477'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-474'/>
</function-type>
<function-type size-in-bits='64' id='type-id-479'>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-474'/>
</function-type>
<function-type size-in-bits='64' id='type-id-482'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-481'/>
</function-type>
<function-type size-in-bits='64' id='type-id-484'>
<parameter type-id='type-id-481'/>
<return type-id='type-id-481'/>
</function-type>
<function-type size-in-bits='64' id='type-id-488'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-487'/>
</function-type>
<function-type size-in-bits='64' id='type-id-490'>
<parameter type-id='type-id-487'/>
<return type-id='type-id-487'/>
</function-type>
<function-type size-in-bits='64' id='type-id-493'>
<parameter type-id='type-id-470'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-492'/>
</function-type>
<function-type size-in-bits='64' id='type-id-495'>
<parameter type-id='type-id-470'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-492'/>
</function-type>
<function-type size-in-bits='64' id='type-id-497'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-492'/>
</function-type>
<function-type size-in-bits='64' id='type-id-501'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-237'/>
<parameter type-id='type-id-12'/>
<parameter type-id='type-id-22'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-500'/>
</function-type>
<function-type size-in-bits='64' id='type-id-506'>
<parameter type-id='type-id-444'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-505'/>
</function-type>
<function-type size-in-bits='64' id='type-id-508'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-505'/>
</function-type>
<function-type size-in-bits='64' id='type-id-511'>
<parameter type-id='type-id-424'/>
<return type-id='type-id-510'/>
</function-type>
<function-type size-in-bits='64' id='type-id-515'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-514'/>
</function-type>
<function-type size-in-bits='64' id='type-id-517'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-514'/>
</function-type>
<function-type size-in-bits='64' id='type-id-519'>
<parameter type-id='type-id-514'/>
<return type-id='type-id-514'/>
</function-type>
<function-type size-in-bits='64' id='type-id-522'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-521'/>
</function-type>
<function-type size-in-bits='64' id='type-id-525'>
<parameter type-id='type-id-524'/>
<return type-id='type-id-524'/>
</function-type>
<function-type size-in-bits='64' id='type-id-527'>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-524'/>
</function-type>
<function-type size-in-bits='64' id='type-id-531'>
<parameter type-id='type-id-251'/>
<return type-id='type-id-530'/>
</function-type>
<function-type size-in-bits='64' id='type-id-533'>
<parameter type-id='type-id-246'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-585'/>
<return type-id='type-id-530'/>
</function-type>
<function-type size-in-bits='64' id='type-id-537'>
<parameter type-id='type-id-319'/>
<return type-id='type-id-536'/>
</function-type>
<function-type size-in-bits='64' id='type-id-542'>
<parameter type-id='type-id-53'/>
<parameter is-variadic='yes'/>
<return type-id='type-id-541'/>
</function-type>
<function-type size-in-bits='64' id='type-id-545'>
<parameter type-id='type-id-404'/>
<return type-id='type-id-544'/>
</function-type>
<function-type size-in-bits='64' id='type-id-547'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-544'/>
</function-type>
<function-type size-in-bits='64' id='type-id-549'>
<parameter type-id='type-id-116'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-550'/>
<return type-id='type-id-544'/>
</function-type>
<function-type size-in-bits='64' id='type-id-553'>
<parameter type-id='type-id-308'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-555'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-557'>
<parameter type-id='type-id-389'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-559'>
<parameter type-id='type-id-424'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-561'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-563'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-565'>
<parameter type-id='type-id-539'/>
<return type-id='type-id-552'/>
</function-type>
<function-type size-in-bits='64' id='type-id-672'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-229'/>
</function-type>
<function-type size-in-bits='64' id='type-id-674'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-231'/>
</function-type>
<function-type size-in-bits='64' id='type-id-676'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-233'/>
</function-type>
<function-type size-in-bits='64' id='type-id-678'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-408'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-235'/>
</function-type>
<function-type size-in-bits='64' id='type-id-680'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-235'/>
</function-type>
<function-type size-in-bits='64' id='type-id-682'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-52'/>
</function-type>
<function-type size-in-bits='64' id='type-id-573'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-572'/>
</function-type>
<function-type size-in-bits='64' id='type-id-575'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-572'/>
</function-type>
<function-type size-in-bits='64' id='type-id-577'>
<parameter type-id='type-id-524'/>
<return type-id='type-id-572'/>
</function-type>
<function-type size-in-bits='64' id='type-id-580'>
<parameter type-id='type-id-373'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-579'/>
</function-type>
<function-type size-in-bits='64' id='type-id-586'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-585'/>
</function-type>
<function-type size-in-bits='64' id='type-id-589'>
<parameter type-id='type-id-251'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-591'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-593'>
<parameter type-id='type-id-319'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-595'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-597'>
<parameter type-id='type-id-381'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-599'>
<parameter type-id='type-id-389'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-601'>
<parameter type-id='type-id-399'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-603'>
<parameter type-id='type-id-404'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-605'>
<parameter type-id='type-id-420'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-607'>
<parameter type-id='type-id-424'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-609'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-611'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-613'>
<parameter type-id='type-id-474'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-615'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-617'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-619'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-621'>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-100'/>
<return type-id='type-id-53'/>
</function-type>
<function-type size-in-bits='64' id='type-id-625'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-624'/>
</function-type>
<function-type size-in-bits='64' id='type-id-627'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-624'/>
</function-type>
<function-type size-in-bits='64' id='type-id-629'>
<parameter type-id='type-id-474'/>
<return type-id='type-id-624'/>
</function-type>
<function-type size-in-bits='64' id='type-id-635'>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-647'/>
<return type-id='type-id-54'/>
</function-type>
<function-type size-in-bits='64' id='type-id-637'>
<parameter type-id='type-id-308'/>
<parameter type-id='type-id-647'/>
<return type-id='type-id-54'/>
</function-type>
<function-type size-in-bits='64' id='type-id-639'>
<parameter type-id='type-id-364'/>
<parameter type-id='type-id-647'/>
<return type-id='type-id-54'/>
</function-type>
<function-type size-in-bits='64' id='type-id-641'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-647'/>
<return type-id='type-id-54'/>
</function-type>
<function-type size-in-bits='64' id='type-id-643'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-647'/>
<return type-id='type-id-54'/>
</function-type>
<function-type size-in-bits='64' id='type-id-645'>
<parameter type-id='type-id-352'/>
<return type-id='type-id-6'/>
</function-type>
<function-type size-in-bits='64' id='type-id-648'>
<parameter type-id='type-id-420'/>
<return type-id='type-id-7'/>
</function-type>
<function-type size-in-bits='64' id='type-id-650'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-10'/>
</function-type>
<function-type size-in-bits='64' id='type-id-652'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-14'/>
</function-type>
<function-type size-in-bits='64' id='type-id-654'>
<parameter type-id='type-id-319'/>
<return type-id='type-id-18'/>
</function-type>
<function-type size-in-bits='64' id='type-id-656'>
<parameter type-id='type-id-319'/>
<return type-id='type-id-20'/>
</function-type>
<function-type size-in-bits='64' id='type-id-658'>
<parameter type-id='type-id-384'/>
<return type-id='type-id-24'/>
</function-type>
<function-type size-in-bits='64' id='type-id-660'>
<parameter type-id='type-id-288'/>
<return type-id='type-id-26'/>
</function-type>
<function-type size-in-bits='64' id='type-id-662'>
<parameter type-id='type-id-420'/>
<return type-id='type-id-28'/>
</function-type>
<function-type size-in-bits='64' id='type-id-664'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-30'/>
</function-type>
<function-type size-in-bits='64' id='type-id-666'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-34'/>
</function-type>
<function-type size-in-bits='64' id='type-id-684'>
<parameter type-id='type-id-288'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-686'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-408'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-632'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-688'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-690'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-692'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-694'>
<parameter type-id='type-id-308'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-696'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-698'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-700'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-774'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-702'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-704'>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-706'>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-708'>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-710'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-712'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-714'>
<parameter type-id='type-id-358'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-716'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-718'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-720'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-722'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-776'>
<parameter type-id='type-id-364'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-724'>
<parameter type-id='type-id-381'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-726'>
<parameter type-id='type-id-389'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-728'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-730'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-732'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-734'>
<parameter type-id='type-id-410'/>
<parameter type-id='type-id-245'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-736'>
<parameter type-id='type-id-424'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-738'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-740'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-742'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-778'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-744'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-746'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-748'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-750'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-752'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-754'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-756'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-758'>
<parameter type-id='type-id-470'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-760'>
<parameter type-id='type-id-470'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-780'>
<parameter type-id='type-id-474'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-782'>
<parameter type-id='type-id-505'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-762'>
<parameter type-id='type-id-510'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-764'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-766'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-768'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-770'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-784'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-241'/>
</function-type>
<function-type size-in-bits='64' id='type-id-772'>
<parameter type-id='type-id-229'/>
<parameter type-id='type-id-583'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-39'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-773'>
<parameter type-id='type-id-229'/>
<parameter type-id='type-id-39'/>
<parameter type-id='type-id-539'/>
<return type-id='type-id-237'/>
</function-type>
<function-type size-in-bits='64' id='type-id-668'>
<return type-id='type-id-95'/>
</function-type>
<function-type size-in-bits='64' id='type-id-670'>
<return type-id='type-id-116'/>
</function-type>
<function-type size-in-bits='64' id='type-id-790'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-100'/>
</function-type>
<function-type size-in-bits='64' id='type-id-800'>
<parameter type-id='type-id-308'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-792'>
<parameter type-id='type-id-344'/>
<return type-id='type-id-100'/>
</function-type>
<function-type size-in-bits='64' id='type-id-802'>
<parameter type-id='type-id-352'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-804'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-806'>
<parameter type-id='type-id-381'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-786'>
<parameter type-id='type-id-389'/>
<return type-id='type-id-55'/>
</function-type>
<function-type size-in-bits='64' id='type-id-788'>
<parameter type-id='type-id-404'/>
<return type-id='type-id-55'/>
</function-type>
<function-type size-in-bits='64' id='type-id-808'>
<parameter type-id='type-id-410'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-810'>
<parameter type-id='type-id-414'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-812'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-814'>
<parameter type-id='type-id-457'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-794'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-100'/>
</function-type>
<function-type size-in-bits='64' id='type-id-816'>
<parameter type-id='type-id-466'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-818'>
<parameter type-id='type-id-481'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-820'>
<parameter type-id='type-id-487'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-822'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-796'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-100'/>
</function-type>
<function-type size-in-bits='64' id='type-id-824'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-798'>
<parameter type-id='type-id-510'/>
<return type-id='type-id-100'/>
</function-type>
<function-type size-in-bits='64' id='type-id-826'>
<parameter type-id='type-id-514'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-828'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-245'/>
</function-type>
<function-type size-in-bits='64' id='type-id-830'>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-832'>
<parameter type-id='type-id-251'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-834'>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-540'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-836'>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-838'>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-840'>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-26'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-842'>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-237'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-844'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-846'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-848'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-540'/>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-850'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-288'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-852'>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-854'>
<parameter type-id='type-id-308'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-856'>
<parameter type-id='type-id-319'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-858'>
<parameter type-id='type-id-319'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-860'>
<parameter type-id='type-id-344'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-862'>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-864'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-866'>
<parameter type-id='type-id-348'/>
<parameter type-id='type-id-18'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-868'>
<parameter type-id='type-id-352'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-870'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-389'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-344'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-872'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-874'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-876'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-540'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-878'>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-237'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-880'>
<parameter type-id='type-id-364'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-882'>
<parameter type-id='type-id-373'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-884'>
<parameter type-id='type-id-381'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-886'>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-319'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-888'>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-344'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-890'>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-892'>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-894'>
<parameter type-id='type-id-395'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-896'>
<parameter type-id='type-id-399'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-898'>
<parameter type-id='type-id-404'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-900'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-902'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-904'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-251'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-906'>
<parameter type-id='type-id-404'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-908'>
<parameter type-id='type-id-410'/>
<parameter type-id='type-id-245'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-910'>
<parameter type-id='type-id-414'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-912'>
<parameter type-id='type-id-420'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-914'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-916'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-918'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-54'/>
<parameter type-id='type-id-55'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-920'>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-237'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-922'>
<parameter type-id='type-id-439'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-924'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-358'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-926'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-624'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-928'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-930'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-389'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-55'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-932'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-424'/>
<parameter type-id='type-id-541'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-934'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-936'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-624'/>
<parameter type-id='type-id-624'/>
<parameter type-id='type-id-131'/>
<parameter type-id='type-id-39'/>
<parameter type-id='type-id-216'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-938'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-940'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-585'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-942'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-944'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-7'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-948'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-32'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-53'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-946'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-42'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-950'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-100'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-952'>
<parameter type-id='type-id-439'/>
<parameter type-id='type-id-237'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-954'>
<parameter type-id='type-id-444'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-956'>
<parameter type-id='type-id-444'/>
<parameter type-id='type-id-53'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-958'>
<parameter type-id='type-id-457'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-960'>
<parameter type-id='type-id-462'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-962'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-964'>
<parameter type-id='type-id-466'/>
<parameter type-id='type-id-245'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-966'>
<parameter type-id='type-id-470'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-968'>
<parameter type-id='type-id-481'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-970'>
<parameter type-id='type-id-487'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-972'>
<parameter type-id='type-id-492'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-974'>
<parameter type-id='type-id-500'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-976'>
<parameter type-id='type-id-505'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-978'>
<parameter type-id='type-id-510'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-980'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-294'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-982'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-984'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-541'/>
<parameter type-id='type-id-535'/>
<parameter type-id='type-id-205'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-986'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-237'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-988'>
<parameter type-id='type-id-510'/>
<parameter type-id='type-id-100'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-990'>
<parameter type-id='type-id-514'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-992'>
<parameter type-id='type-id-521'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-994'>
<parameter type-id='type-id-524'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-996'>
<parameter type-id='type-id-544'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-997'>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-529'/>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-998'>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-112'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-999'>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-551'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-1000'>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-113'/>
<parameter type-id='type-id-112'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-1001'>
<parameter type-id='type-id-544'/>
<parameter type-id='type-id-100'/>
<parameter type-id='type-id-585'/>
<parameter type-id='type-id-112'/>
<return type-id='type-id-1003'/>
</function-type>
<function-type size-in-bits='64' id='type-id-1002'>
<parameter type-id='type-id-39'/>
<return type-id='type-id-1003'/>
</function-type>
</abi-instr>
</abi-corpus>
